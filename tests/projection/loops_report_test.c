/* `offgauge loops` on hand-built profiles. */
#include "tests/projection/sketch.h"
#include "tests/support/reading.h"

#include <string.h>

enum { STEPS = 1, UPDATE, UPDATE_AGAIN, BRIEF };

/* Ten steps that each run the update at line 20 from two places, and a loop too brief to be sampled. */
static struct profile solver(double cpu_seconds)
{
    struct profile profile = sketch_start(cpu_seconds);
    uint32_t u = sketch_array(&profile, "u", 8000);
    sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 10, 10, .sequential = true, .cpu_seconds = 0.8});
    sketch_loop(&profile, (struct loop_sketch){STEPS, 20, 1000, .cpu_seconds = 0.5, .fused = 3});
    sketch_loop(&profile, (struct loop_sketch){STEPS, 20, 500, .cpu_seconds = 0.25, .fused = 3});
    sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 5, .trips = 4});
    sketch_sweep(&profile, UPDATE, u, ACCESS_LOAD);
    sketch_sweep(&profile, UPDATE_AGAIN, u, ACCESS_STORE);
    return profile;
}

static json_t *loop_of(struct profile *profile, int line)
{
    sketch_save(profile);
    return entry_at_line(shell_json("offgauge loops app.profile --format json"), "loops", line);
}

static void a_source_loop_sums_its_contexts(void **state)
{
    (void)state;
    struct profile profile = solver(1);
    json_t *loop = loop_of(&profile, 20);
    assert_string_equal(string_at(loop, "file"), "app.c");
    assert_string_equal(string_at(loop, "path"), "/src/app.c");
    assert_int_equal(integer_at(loop, "calls"), 20);
    assert_int_equal(integer_at(loop, "iterations"), 15000);
    assert_int_equal(integer_at(loop, "fp64_flops"), 90000);
    assert_int_equal(integer_at(loop, "bytes_loaded"), 80000);
    assert_int_equal(integer_at(loop, "footprint_written_bytes"), 4000);
    assert_near(number_at(loop, "cpu_seconds"), 0.75, 1e-9);
    assert_true(json_is_null(member(loop, "reason")));
    assert_int_equal(json_array_size(member(loop, "arrays")), 1);
    assert_string_equal(string_at(loop, "arrays.0.name"), "u");
    assert_int_equal(integer_at(loop, "arrays.0.footprint_read_bytes"), 8000);
}

static void a_dependence_names_its_variable_and_lines(void **state)
{
    (void)state;
    struct profile profile = solver(1);
    json_t *loop = loop_of(&profile, 10);
    assert_string_equal(string_at(loop, "parallelism"), "sequential");
    assert_string_equal(string_at(loop, "reason.cause"), "read-after-write");
    assert_string_equal(string_at(loop, "reason.variable"), "u");
    assert_int_equal(integer_at(loop, "reason.first.line"), 11);
    assert_int_equal(integer_at(loop, "reason.second.line"), 12);
    assert_contains(shell_ok("offgauge loops app.profile").out,
                    "'u' is written at app.c:11 and read by a later iteration at app.c:12");
}

static void reductions_are_listed_once(void **state)
{
    (void)state;
    struct profile profile = solver(1);
    for (int node = UPDATE; node <= UPDATE_AGAIN; node++)
        *LIST_PUSH(&test_arena, profile.nodes.items[node].reductions) =
            (struct reduction){"peak", UPDATE_MAX, 8, true};
    json_t *loop = loop_of(&profile, 20);
    assert_int_equal(json_array_size(member(loop, "reductions")), 1);
    assert_string_equal(string_at(loop, "reductions.0.variable"), "peak");
    assert_string_equal(string_at(loop, "reductions.0.operation"), "max");
}

static void what_is_unknown_is_null(void **state)
{
    (void)state;
    struct profile timed = solver(1), untimed = solver(0), folded = solver(1);
    assert_true(json_is_null(member(loop_of(&timed, 5), "cpu_seconds")));
    assert_contains(unwrapped(shell_ok("offgauge loops app.profile").out), "app.c:5 main too short");
    assert_true(json_is_null(member(loop_of(&untimed, 20), "cpu_seconds")));
    assert_contains(unwrapped(shell_ok("offgauge loops app.profile").out), "app.c:20 main unknown");
    folded.nodes.items[BRIEF].folded = true;
    json_t *loop = loop_of(&folded, 5);
    assert_true(json_is_null(member(loop, "fp64_flops")));
    assert_true(json_is_null(member(loop, "footprint_read_bytes")));
    assert_int_equal(integer_at(loop, "iterations"), 4);
}

static void what_rests_on_part_of_the_run_says_so(void **state)
{
    (void)state;
    struct profile profile = solver(1);
    profile.cpu.source = CPU_UNTRACED;
    profile.nodes.items[UPDATE].verdict.evidence = EVIDENCE_SAMPLED;
    profile.nodes.items[BRIEF].verdict.parallelism = PARALLELISM_UNKNOWN;
    profile.nodes.items[BRIEF].verdict.cause = CAUSE_UNTRACED;
    assert_string_equal(string_at(loop_of(&profile, 5), "reason.cause"), "untraced");
    const char *text = unwrapped(shell_ok("offgauge loops app.profile").out);
    assert_contains(text, "parallel*");
    assert_contains(text, "app.c:5 main unknown");
    assert_contains(text, "none of its iterations were traced");
    assert_contains(text, "untraced iterations of the profiled run");
}

static void the_hottest_loops_come_first(void **state)
{
    (void)state;
    struct profile profile = sketch_start(10);
    for (uint32_t line = 1; line <= 50; line++)
        sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, line, 10, .cpu_seconds = 0.002 * line});
    sketch_save(&profile);
    const char *text = unwrapped(shell_ok("offgauge loops app.profile").out);
    assert_contains(text, "Verdict app.c:50 main 100 ms");
    assert_contains(text, "and 10 smaller loops");
    assert_null(strstr(text, "app.c:10 "));
    assert_contains(shell_ok("offgauge loops app.profile --all").out, "app.c:10 ");
}

static void odd_names_and_warnings_stay_text(void **state)
{
    (void)state;
    struct profile profile = solver(1);
    *LIST_PUSH(&test_arena, profile.warnings) = "the run was cut short\x1b[0m";
    profile.nodes.items[STEPS].place.file = "/src/\"w\xe4rme\"\n.c";
    profile.nodes.items[STEPS].place.function = arena_format(&test_arena, "f%0300d", 0);
    assert_string_equal(string_at(loop_of(&profile, 10), "file"), "\"w\xef\xbf\xbdrme\"\n.c");
    assert_contains(string_at(shell_json("offgauge loops app.profile --format json"), "warnings.0"),
                    "cut short");
    const char *text = shell_ok("offgauge loops app.profile").out;
    assert_fits_terminal(text);
    assert_contains(text, "Warning: the run was cut short\\x1b[0m");
    assert_contains(text, "\"w\\xe4rme\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_loop_sums_its_contexts),
        cmocka_unit_test(a_dependence_names_its_variable_and_lines),
        cmocka_unit_test(reductions_are_listed_once),
        cmocka_unit_test(what_is_unknown_is_null),
        cmocka_unit_test(what_rests_on_part_of_the_run_says_so),
        cmocka_unit_test(the_hottest_loops_come_first),
        cmocka_unit_test(odd_names_and_warnings_stay_text),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
