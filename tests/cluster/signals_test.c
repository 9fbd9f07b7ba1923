#include "tests/support/runs.h"

#include <signal.h>

#define PROGRAMS "\"$SOURCE_DIR\"/tests/cluster/programs"

static int build_program(void **state)
{
    return sandbox_enter(state) || shell("offgauge-cc " PROGRAMS "/interrupted.c -o app").status;
}

static void a_killed_run_leaves_its_counts_and_verdicts(void **state)
{
    (void)state;
    static const struct {
        const char *what;
        int status;
    } cases[] = {
        {"", 128 + SIGTERM}, {"malloc", 128 + SIGTERM}, {"again", 128 + SIGTERM}, {"exit", 0}, {"_exit", 0}};
    static const char *const modes[] = {"", "--exhaustive"};
    for (size_t i = 0; i < ARRAY_LENGTH(cases) * ARRAY_LENGTH(modes); i++) {
        struct outcome outcome =
            shell("rm -f cut; offgauge run -o cut %s ./app %s", modes[i % 2], cases[i / 2].what);
        assert_int_equal(outcome.status, cases[i / 2].status);
        assert_string_equal(outcome.out, "");
        assert_true(json_is_true(report_field("cut", "partial")));
        assert_true(integer_at(loop_in("cut", "scale"), "iterations") >= 100000);
        assert_string_equal(string_at(loop_in("cut", "scale"), "parallelism"), "parallel");
    }
    assert_contains(shell_ok("offgauge loops cut").out, "Partial: ");
    assert_contains(shell_ok("offgauge project cut -t h100").out, "Partial: ");
}

static void a_program_that_handles_the_signal_carries_on(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("offgauge run -o whole ./app return").out, "caught 15\n");
    assert_true(json_is_false(report_field("whole", "partial")));
    assert_int_equal(integer_at(loop_in("whole", "scale"), "iterations") % 100000, 0);
    assert_string_equal(string_at(loop_in("whole", "scale"), "parallelism"), "parallel");
}

static void an_ignored_signal_stays_ignored(void **state)
{
    (void)state;
    assert_int_equal(shell("env --ignore-signal=TERM offgauge run -o ignored ./app").status, 3);
}

static void a_partial_profile_never_replaces_a_complete_one(void **state)
{
    (void)state;
    shell_ok("offgauge run -o good ./app return && cp good copy && offgauge run -o good ./app exit && cmp "
             "good copy");
    assert_true(json_is_true(report_field("good.failed", "partial")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_killed_run_leaves_its_counts_and_verdicts),
        cmocka_unit_test(a_program_that_handles_the_signal_carries_on),
        cmocka_unit_test(an_ignored_signal_stays_ignored),
        cmocka_unit_test(a_partial_profile_never_replaces_a_complete_one),
    };
    return cmocka_run_group_tests(tests, build_program, sandbox_leave);
}
