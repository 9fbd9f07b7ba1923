/* What offgauge scale says and refuses, and how other reports label its profiles. */
#include "profile/store.h"
#include "tests/scale/runs.h"

#include <string.h>

static const char *shapes(void)
{
    return profile_sizes("shapes", "n=50 n=77 n=100 n=131 n=190");
}

static void assert_refused(const char *arguments, int status, const char *cause, const char *advice)
{
    write_text("kept.profile", "precious");
    struct outcome outcome = shell("offgauge scale -o kept.profile %s", arguments);
    assert_contains(unwrapped(outcome.err), cause);
    assert_contains(unwrapped(outcome.err), advice);
    assert_int_equal(outcome.status, status);
    assert_string_equal(read_text("kept.profile"), "precious");
}

#define WORDS(...) arena_format(&test_arena, __VA_ARGS__)

static void reports_say_that_figures_are_extrapolated(void **state)
{
    (void)state;
    static const char *const commands[] = {"loops big.profile", "project big.profile --target h100"};
    const char *said = shell_ok("offgauge scale %s --to n=8192 -o big.profile", shapes()).out;
    assert_fits_terminal(said);
    assert_contains(unwrapped(said), "Scaled to n=8192 from 5 runs");
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++)
        assert_contains(unwrapped(shell_ok("offgauge %s", commands[i]).out), "extrapolated, not measured");
    json_t *loops = shell_json("offgauge loops big.profile --format json");
    json_t *stencil = entry_at_line(loops, "loops", marked_line("shapes", "stencil"));
    assert_int_equal(integer_at(stencil, "fp64_flops"), 3LL * 8190 * 8190);
    assert_string_equal(string_at(stencil, "scaling"), "exact");
}

static void the_order_of_the_runs_makes_no_difference(void **state)
{
    (void)state;
    shell_ok("offgauge scale %s --to n=5000 -o one.profile", shapes());
    shell_ok("offgauge scale %s --to n=5000 -o other.profile",
             profile_sizes("shapes", "n=131 n=190 n=50 n=100 n=77"));
    shell_ok("cmp one.profile other.profile");
}

static void cpu_time_grows_with_each_loops_own_work(void **state)
{
    (void)state;
    const char *runs = profile_sizes("erratic", "n=256,work=1 n=512,work=1 n=1024,work=1");
    shell_ok(CLANG " -O1 -g \"$SOURCE_DIR\"/tests/scale/programs/erratic.c -o native && "
                   "offgauge run -o timed.profile --param n=65536 --param work=1 --baseline ./native -- "
                   "./erratic 65536 1");
    int line = marked_line("erratic", "steady");
    json_t *timed = entry_at_line(shell_json("offgauge loops timed.profile --format json"), "loops", line);
    json_t *report =
        shell_json("offgauge scale %s timed.profile --to n=6553600 -o long.profile --format json", runs);
    assert_true(number_at(timed, "cpu_seconds") > 0);
    assert_near(number_at(entry_at_line(report, "loops", line), "cpu_seconds"),
                100 * number_at(timed, "cpu_seconds"), 0.02);
}

/* Gives the run `seconds`, all of them in the first loop nest's inner loop. */
static void write_timed(int n, double seconds)
{
    struct profile profile;
    struct error error;
    assert_true(
        profile_load(&test_arena, profile_sizes("erratic", WORDS("n=%d,work=1", n)), &profile, &error));
    profile.cpu.source = CPU_UNTRACED;
    for (size_t i = 0; i < profile.nodes.count; i++) {
        profile.nodes.items[i].cpu_seconds = i <= 2 ? seconds : 0;
        profile.nodes.items[i].cpu_samples = 1;
    }
    assert_true(profile_save(&profile, WORDS("clocked%d.profile", n), &error));
}

static void noise_in_a_short_loop_is_not_multiplied(void **state)
{
    (void)state;
    static const struct {
        double nearest_seconds, scaled_seconds;
    } rows[] = {{0.0015, 1.5}, {0.012, 1}, {0.0001, 1}, {0.5, 500}};
    write_timed(256, 0.00025);
    write_timed(512, 0.0005);
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++) {
        write_timed(1024, rows[i].nearest_seconds);
        json_t *report =
            shell_json("offgauge scale clocked*.profile --to n=1024000 -o long.profile --format json");
        assert_near(
            number_at(entry_at_line(report, "loops", marked_line("erratic", "steady")), "cpu_seconds"),
            rows[i].scaled_seconds, 0.01);
        const char *said = unwrapped(shell_ok("offgauge project long.profile --target h100").out);
        assert_int_equal(strstr(said, "several times off") != NULL, rows[i].nearest_seconds < 0.1);
    }
}

static void a_main_loop_that_follows_no_fit_is_named_and_refused(void **state)
{
    (void)state;
    const char *runs = profile_sizes(
        "erratic", "n=27,work=4096 n=32,work=4096 n=41,work=4096 n=64,work=4096 n=97,work=4096");
    const char *loop = WORDS("erratic.c:%d", marked_line("erratic", "erratic"));
    assert_refused(WORDS("%s --to n=200", runs), 1, loop, "--force");
    assert_contains(unwrapped(shell_ok("offgauge scale %s --to n=200 --force -o forced.profile", runs).err),
                    loop);
    struct outcome projected = shell_ok("offgauge project forced.profile --target h100 2>&1");
    assert_contains(unwrapped(projected.out), "do not follow the fit");
}

static void a_small_loop_that_follows_no_fit_is_only_marked(void **state)
{
    (void)state;
    const char *runs =
        profile_sizes("erratic", "n=27,work=1 n=32,work=1 n=41,work=1 n=64,work=1 n=97,work=1");
    json_t *report = shell_json("offgauge scale %s --to n=200 -o marked.profile --format json", runs);
    json_t *erratic = entry_at_line(report, "loops", marked_line("erratic", "erratic"));
    assert_string_equal(string_at(erratic, "scaling"), "doubtful");
    assert_contains(string_at(erratic, "doubt"), "--param");
    assert_string_equal(
        string_at(entry_at_line(report, "loops", marked_line("erratic", "steady")), "scaling"), "exact");
}

static void too_few_runs_are_explained(void **state)
{
    (void)state;
    assert_refused(WORDS("%s --to n=900", profile_sizes("shapes", "n=50")), 1,
                   "the loop at shapes.c:", "more values of n");
    const char *in_step = profile_sizes("box", "nx=8,ny=8,steps=2 nx=16,ny=16,steps=2 nx=24,ny=24,steps=2");
    assert_refused(WORDS("%s --to nx=100 --to ny=50", in_step), 1, "changes in step",
                   "add runs that change only ny");
    shell_ok("offgauge scale %s --to nx=100 --to ny=100 -o square.profile", in_step);
    assert_refused(WORDS("%s --to nx=100 --to ny=100 --to steps=9", in_step), 1, "steps=2 is the only size",
                   "--param steps=");
    const char *two = profile_sizes("box", "nx=8,ny=8,steps=2 nx=8,ny=8,steps=4");
    assert_contains(unwrapped(shell_ok("offgauge scale %s --to steps=100 -o two.profile", two).err),
                    "only two values of steps");
}

static void runs_that_are_no_evidence_are_refused(void **state)
{
    (void)state;
    const char *runs = shapes();
    shell_ok("offgauge run -o bare.profile -- ./shapes 60 && offgauge scale %s --to n=300 -o made.profile && "
             "head -c 200 bare.profile >cut.profile",
             runs);
    assert_refused(WORDS("%s bare.profile --to n=900", runs), 1, "bare.profile", "without --param");
    assert_refused(WORDS("%s made.profile --to n=900", runs), 1, "made.profile", "itself scaled");
    assert_refused(WORDS("%s cut.profile --to n=900", runs), 1, "cut.profile", "error");
    assert_refused(WORDS("%s %s --to n=900", runs, profile_sizes("levels", "n=16")), 1, "levels-n=16.profile",
                   "same program");
}

static void bad_sizes_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *options, *cause, *advice;
        int status;
    } rows[] = {
        {"", "no size is asked for", "--to NAME=VALUE", 2},
        {"--to n", "not a name and a number", "n=8192", 2},
        {"--to n=many", "not a name and a number", "n=8192", 2},
        {"--to n=300 --to n=400", "given twice", "scale again", 2},
        {"--to m=300", "no parameter named 'm'", "has n=50", 1},
        {"--to n=0", "not a size", "above 0", 1},
        {"--to n=1e12", "pass the limit", "check the values", 1},
        {"--to n=1e300", "pass the limit", "check the values", 1},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(rows); i++)
        assert_refused(WORDS("%s %s", shapes(), rows[i].options), rows[i].status, rows[i].cause,
                       rows[i].advice);
}

static void a_run_is_not_overwritten(void **state)
{
    (void)state;
    const char *runs = shapes();
    shell_ok("cp shapes-n=50.profile before");
    assert_int_not_equal(shell("offgauge scale %s --to n=900 -o ./shapes-n=50.profile", runs).status, 0);
    shell_ok("cmp shapes-n=50.profile before");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_say_that_figures_are_extrapolated),
        cmocka_unit_test(the_order_of_the_runs_makes_no_difference),
        cmocka_unit_test(cpu_time_grows_with_each_loops_own_work),
        cmocka_unit_test(noise_in_a_short_loop_is_not_multiplied),
        cmocka_unit_test(a_main_loop_that_follows_no_fit_is_named_and_refused),
        cmocka_unit_test(a_small_loop_that_follows_no_fit_is_only_marked),
        cmocka_unit_test(too_few_runs_are_explained),
        cmocka_unit_test(runs_that_are_no_evidence_are_refused),
        cmocka_unit_test(bad_sizes_are_refused),
        cmocka_unit_test(a_run_is_not_overwritten),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
