/* Help, suggestions, the reference page and completion, over every command. */
#include "base/process.h"
#include "tests/support/support.h"

#include <string.h>

enum { PAGE_WIDTH = 100 };

static word_list lines_of(const char *text)
{
    word_list lines = {0};
    char *rest = arena_string(&test_arena, text);
    for (const char *line; (line = strsep(&rest, "\n")) && rest;)
        words_add(&test_arena, &lines, line);
    return lines;
}

static word_list command_names(void)
{
    return lines_of(shell_ok("basename -s .c \"$SOURCE_DIR\"/cli/commands/*.c").out);
}

static void assert_fits(const char *text)
{
    word_list lines = lines_of(text);
    LIST_EACH (line, lines)
        if (strlen(*line) > PAGE_WIDTH)
            fail_test("wider than the page: %s", *line);
}

static void every_command_is_listed_and_has_help_with_an_example(void **state)
{
    (void)state;
    const char *overview = shell_ok("offgauge --help").out;
    assert_fits(overview);
    word_list names = command_names();
    LIST_EACH (name, names) {
        const char *help = shell_ok("offgauge %s --help", *name).out;
        assert_contains(overview, arena_format(&test_arena, "\n  %s ", *name));
        assert_contains(strstr(help, "\nExample:\n"), arena_format(&test_arena, "offgauge %s", *name));
        assert_string_equal(shell_ok("offgauge help %s", *name).out, help);
        assert_fits(help);
    }
}

/* Options are read from the left, so a wrong one is reported before a --help that follows. */
static void the_examples_use_options_that_exist(void **state)
{
    (void)state;
    const char *examples =
        shell_ok("offgauge help --reference | sed -n '/^For example/,/^#/s/^    offgauge //p' |"
                 " sed 's/ -- .*//; s/ [>|&#].*//'")
            .out;
    assert_contains(examples, "project app.profile --target");
    word_list lines = lines_of(examples);
    LIST_EACH (example, lines)
        assert_contains(shell_ok("offgauge %s --help", *example).out, "Usage: offgauge");
}

static void a_slip_is_answered_with_the_nearest_name(void **state)
{
    (void)state;
    static const struct {
        const char *arguments, *suggestion;
    } cases[] = {
        {"projcet", "'offgauge project'?"},
        {"help lops", "'offgauge loops'?"},
        {"version", "'offgauge --version'?"},
        {"project p --traget h100", "--target?"},
        {"project p --launch=synched", "synced?"},
        {"project p --target h10O", "'h100'?"},
        {"project p --target h100 --set dram_bandwith=x2", "'dram_bandwidth'?"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_contains(shell("offgauge %s", cases[i].arguments).err,
                        arena_format(&test_arena, "did you mean %s", cases[i].suggestion));
    word_list names = command_names();
    LIST_EACH (name, names) {
        struct outcome outcome = shell("offgauge %s --hlep", *name);
        assert_contains(outcome.err, "did you mean --help?");
        assert_int_equal(outcome.status, 2);
    }
}

static void bash_completes_commands_options_and_values(void **state)
{
    (void)state;
    static const struct {
        const char *words, *expected;
    } cases[] = {
        {"proj", "project"},
        {"help loo", "loops"},
        {"project p --tar", "--target"},
        {"loops p --tar", ""},
        {"project p --launch ''", "queued synced"},
        {"project p --launch =", "queued synced"},
        {"project p --launch = s", "synced"},
        {"project p -t gen9-gt4", "gen9-gt4e gen9-gt4.yaml"},
        {"targets show 79", "7900xtx"},
        {"project p --set dram_band", "dram_bandwidth="},
        {"run -- program --base", ""},
    };
    shell_ok("touch gen9-gt4.yaml gen9-gt4.txt && offgauge help --completion bash > completion");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct outcome outcome =
            shell_ok("bash -c '. ./completion; COMP_WORDS=(offgauge \"$@\"); COMP_CWORD=$#; _offgauge;"
                     " printf %%s \"${COMPREPLY[*]}\"' - %s",
                     cases[i].words);
        assert_string_equal(outcome.out, cases[i].expected);
        assert_string_equal(outcome.err, "");
    }
    assert_int_equal(shell("offgauge help run --completion bash").status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_is_listed_and_has_help_with_an_example),
        cmocka_unit_test(the_examples_use_options_that_exist),
        cmocka_unit_test(a_slip_is_answered_with_the_nearest_name),
        cmocka_unit_test(bash_completes_commands_options_and_values),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
