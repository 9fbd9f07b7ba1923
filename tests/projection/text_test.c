#include "report/table.h"
#include "report/wording.h"
#include "tests/projection/sketch.h"

#include <math.h>

static void figures_have_three_digits_and_a_unit(void **state)
{
    (void)state;
    static const struct {
        const char *(*format)(struct arena *arena, double value);
        double value;
        const char *expected;
    } cases[] = {
        {text_seconds, 0.0123456, "12.3 ms"},
        {text_seconds, 0.0009996, "1.00 ms"},
        {text_seconds, 9.996, "10.0 s"},
        {text_seconds, 7200, "7200 s"},
        {text_seconds, 0, "0"},
        {text_seconds, NAN, "unknown"},
        {text_bytes, 8, "8 B"},
        {text_bytes, 33554432, "33.6 MB"},
        {text_factor, 14.44, "14.4x"},
        {text_factor, 0.001, "<0.01x"},
        {text_factor, NAN, "unknown"},
        {text_count, 999, "999"},
        {text_count, 12005, "12,005"},
        {text_count, 2093058000, "2.09 G"},
        {text_percent, 0.001, "<1%"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(cases[i].format(&test_arena, cases[i].value), cases[i].expected);
}

static void only_printable_characters_reach_a_terminal(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"wärme \"x\".c", "wärme \"x\".c"},  {"a\x1b[2J\n", "a\\x1b[2J\\x0a"}, {"\xc2\x9b", "\\xc2\\x9b"},
        {"w\xe4rme", "w\\xe4rme"},           {"cut\xe2\x82", "cut\\xe2\\x82"}, {"\xc0\xaf", "\\xc0\\xaf"},
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(text_printable(&test_arena, cases[i][0]), cases[i][1]);
    assert_string_equal(text_shortened(&test_arena, "ääääööööüüüü", 7), "ää...üü");
}

static void a_table_aligns_and_wraps(void **state)
{
    (void)state;
    static const struct column columns[] = {
        {"Name", ALIGN_LEFT}, {"N", ALIGN_RIGHT}, {"Why", ALIGN_WRAPPED}, {0}};
    struct table table = {.arena = &test_arena, .columns = columns, .indent = 2};
    table_add(&table,
              (struct table_row){.cells = {"ä", "100", arena_format(&test_arena, "%080d 1234 ms", 0)}});
    table_add(&table, (struct table_row){.cells = {"longer", "7"}, .note = "a note", .note_indent = 1});
    char text[512] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    assert_non_null(stream);
    table_print(&table, stream);
    fclose(stream);
    assert_string_equal(text, arena_format(&test_arena,
                                           "  Name      N  Why\n"
                                           "  ä       100  %080d\n"
                                           "               1234 ms\n"
                                           "  longer    7\n"
                                           "   a note\n",
                                           0));
}

static void a_file_is_named_by_the_shortest_ending_that_is_its_own(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"/p/ocean/step.c", "ocean/step.c"}, {"/p/air/step.c", "air/step.c"},
        {"/p/air/substep.c", "substep.c"},   {"/p/main.c", "/p/main.c"},
        {"/r/q/p/main.c", "q/p/main.c"},     {"alone.c", "alone.c"},
    };
    struct profile profile = sketch_start(0);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        uint32_t loop = sketch_loop(&profile, (struct loop_sketch){.line = 3, .trips = 2});
        profile.nodes.items[loop].place.file = cases[i][0];
    }
    struct wording wording = wording_for(&test_arena, &profile);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(wording_file(&wording, cases[i][0]), cases[i][1]);
}

static void arrays_that_share_a_name_go_by_the_one_that_loops_use(void **state)
{
    (void)state;
    static const char *const cases[][3] = {{"block", "pressure", "pressure"},
                                           {"grid", "from", "grid"},
                                           {"block", "", "block"},
                                           {"", "", "(from app.c:1)"}};
    struct profile profile = sketch_start(0);
    for (uint32_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        sketch_access(&profile,
                      (struct access_sketch){.line = 2, .array = sketch_array(&profile, cases[i][0], 8)});
        profile.accesses.items[i].variable = cases[i][1];
    }
    struct wording wording = wording_for(&test_arena, &profile);
    for (uint32_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(wording_array(&wording, i), cases[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_have_three_digits_and_a_unit),
        cmocka_unit_test(only_printable_characters_reach_a_terminal),
        cmocka_unit_test(a_table_aligns_and_wraps),
        cmocka_unit_test(arrays_that_share_a_name_go_by_the_one_that_loops_use),
        cmocka_unit_test(a_file_is_named_by_the_shortest_ending_that_is_its_own),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
