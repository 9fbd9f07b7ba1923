#include "base/error.h"
#include "tests/support/support.h"

#include <string.h>

static void assert_prints(const struct error *error, const char *expected)
{
    char text[256] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    if (!stream)
        fail_test("cannot open a stream in memory");
    error_print(error, stream);
    fclose(stream);
    assert_string_equal(text, expected);
}

static void as_much_of_the_position_is_printed_as_is_known(void **state)
{
    (void)state;
    struct error error;
    assert_false(error_at(&error, (struct source_position){"gpu.yaml", 12, 19}, "%d is too low", 5));
    assert_prints(&error, "gpu.yaml:12:19: error: 5 is too low\n");
    assert_false(error_at(&error, (struct source_position){"gpu.yaml", 12, 0}, "no value"));
    assert_prints(&error, "gpu.yaml:12: error: no value\n");
    assert_false(error_in(&error, "100%s.yaml", "empty"));
    assert_prints(&error, "100%s.yaml: error: empty\n");
    assert_false(error_set(&error, "no target"));
    assert_prints(&error, "offgauge: error: no target\n");
}

static void a_hint_belongs_to_one_error(void **state)
{
    (void)state;
    struct error error;
    error_set(&error, "no target");
    assert_false(error_hint(&error, "try %s", "a100"));
    assert_prints(&error, "offgauge: error: no target\n  hint: try a100\n");
    error_set(&error, "no profile");
    assert_prints(&error, "offgauge: error: no profile\n");
}

static void an_error_can_be_built_from_itself(void **state)
{
    (void)state;
    struct error error;
    error_in(&error, "gpu.yaml", "not a number");
    error_at(&error, (struct source_position){error.file, 3, 1}, "clock: %s", error.message);
    assert_prints(&error, "gpu.yaml:3:1: error: clock: not a number\n");
}

static void long_text_is_cut(void **state)
{
    (void)state;
    struct error error;
    const char *text = arena_format(&test_arena, "%10000s", "");
    error_in(&error, text, "%s", text);
    error_hint(&error, "%s", text);
    assert_int_equal(strlen(error.file), sizeof error.file - 1);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
    assert_int_equal(strlen(error.hint), sizeof error.hint - 1);
    arena_free(&test_arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_much_of_the_position_is_printed_as_is_known),
        cmocka_unit_test(a_hint_belongs_to_one_error),
        cmocka_unit_test(an_error_can_be_built_from_itself),
        cmocka_unit_test(long_text_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
