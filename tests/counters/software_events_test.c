/* `run --counters` through the real PAPI, with software-defined events, whose counts are exact. */
#include "tests/counters/counting.h"

#include <string.h>

#define EXAMPLES "\"$SOURCE_DIR\"/examples/counters"
#define RUN "offgauge run --counters --events demo.yaml"

static const json_int_t cells = 1 << 20;

static void check_example(const char *compiler, const char *source)
{
    shell_ok("%s -O1 -g -fopenmp " EXAMPLES "/%s -o relax " WITH_MARKERS, compiler, source);
    assert_string_equal(shell_ok("offgauge run --counters --events " EXAMPLES "/events.yaml ./relax").out,
                        shell_ok("./relax").out);
    static const struct {
        const char *name;
        json_int_t depth, calls, flops_per_cell, bytes_per_cell;
    } regions[] = {
        {"fill", 1, 4, 2, 8}, {"solve", 1, 1, 40, 480}, {"relax", 2, 20, 40, 480}, {"energy", 1, 1, 2, 8}};
    for (size_t i = 0; i < ARRAY_LENGTH(regions); i++) {
        json_t *region = region_in("relax.profile", regions[i].name);
        assert_string_equal(string_at(region, "file"), source);
        assert_int_equal(integer_at(region, "depth"), regions[i].depth);
        assert_int_equal(integer_at(region, "calls"), regions[i].calls);
        assert_int_equal(integer_at(region, "fp64_flops"), regions[i].flops_per_cell * cells);
        assert_int_equal(integer_at(region, "dram_bytes"), regions[i].bytes_per_cell * cells);
        assert_unknown(region, "fp32_flops");
    }
    json_t *relax = region_in("relax.profile", "relax");
    assert_int_equal(integer_at(relax, "iterations"), 20 * cells);
    assert_int_equal(integer_at(entry_with(json_object_get(relax, "arrays"), "name", "field"), "bytes"),
                     8 * cells);
    assert_true(json_is_false(json_object_get(report_field("relax.profile", "counters"), "self_tested")));
    assert_contains(warnings_of("relax.profile"), "replace the built-in table and its self-test");

    json_t *projections = json_object_get(
        shell_json(
            "offgauge project relax.profile -t gen9 -t a100 -t h100 -t 7900xtx --offload %s:%d --format json",
            source, (int)integer_at(relax, "line")),
        "projections");
    assert_int_equal(json_array_size(projections), 4);
    for (size_t i = 0; i < 4; i++) {
        json_t *kernel = json_array_get(json_object_get(json_array_get(projections, i), "kernels"), 0);
        double seconds = json_number_value(json_object_get(kernel, "kernel_seconds"));
        assert_int_equal(integer_at(kernel, "launches"), 20);
        assert_true(seconds > 0);
        /* The Gen9 has no cache that holds the arrays, and DDR4-2400 on two channels gives 38.4 GB/s at most.
         */
        assert_true(i > 0 || seconds > 480 * (double)cells / 38.4e9);
    }
}

static void the_c_example_is_counted_exactly(void **state)
{
    (void)state;
    check_example("gcc", "relax.c");
}

static void the_fortran_example_is_counted_exactly(void **state)
{
    (void)state;
    if (shell("command -v gfortran").status) {
        print_message("gfortran is not installed\n");
        skip();
    }
    check_example("gfortran", "relax.f90");
}

static json_int_t flops_in(const char *profile, const char *region)
{
    return integer_at(region_in(profile, region), "fp64_flops");
}

static void a_child_adds_to_the_region_that_it_was_forked_in(void **state)
{
    (void)state;
    shell_ok(RUN " -o forked ./marked fma:1000 +a fma:1 fork fma:10 +b fma:100 -b ';' fma:5 -a");
    assert_int_equal(flops_in("forked", "a"), 2 * 116);
    assert_int_equal(integer_at(region_in("forked", "a"), "calls"), 1);
    assert_int_equal(flops_in("forked", "b"), 2 * 100);
    assert_int_equal(integer_at(region_in("forked", "b"), "depth"), 2);
}

static void recursion_counts_once(void **state)
{
    (void)state;
    shell_ok(RUN " -o recursive ./marked +a fma:1 +a fma:10 -a fma:100 -a");
    assert_int_equal(flops_in("recursive", "a"), 2 * 111);
}

static void without_markers_the_whole_run_is_one_region(void **state)
{
    (void)state;
    shell_ok(RUN " -o whole env ./marked fma:7 lines:3");
    assert_int_equal(flops_in("whole", "whole run"), 14);
    assert_int_equal(integer_at(region_in("whole", "whole run"), "dram_bytes"), 192);
}

static void unmatched_markers_are_located_in_every_report(void **state)
{
    (void)state;
    const char *begin =
        shell_ok("grep -n '// BEGIN' " HERE "/programs/marked.c | cut -d: -f1 | tr -d '\\n'").out;
    const char *end = shell_ok("grep -n '// END' " HERE "/programs/marked.c | cut -d: -f1 | tr -d '\\n'").out;
    shell_ok(RUN " -o unmatched ./marked -stray +outer +left fma:5 -outer");
    static const char *const reports[] = {"loops unmatched", "project unmatched -t h100"};
    for (size_t i = 0; i < ARRAY_LENGTH(reports); i++) {
        const char *report = shell_ok("offgauge %s --format json", reports[i]).out;
        assert_contains(report,
                        arena_format(&test_arena, "marked.c:%s: unmatched offgauge_end of 'stray'", end));
        assert_contains(report,
                        arena_format(&test_arena, "marked.c:%s: unmatched offgauge_begin of 'left'", begin));
        assert_contains(shell_ok("offgauge %s", reports[i]).out, "offgauge_end");
    }
    assert_unknown(region_in("unmatched", "left"), "fp64_flops");
    assert_int_equal(flops_in("unmatched", "outer"), 10);
}

static void repeats_give_the_median_and_the_spread(void **state)
{
    (void)state;
    struct outcome outcome = shell_ok("printf '%%s\\n' 1100 5000 1000 >noise && echo typed | " RUN
                                      " --repeat 3 -o noisy ./marked echo +a fma:9 noisy -a");
    assert_string_equal(outcome.out, "typed\n");
    assert_contains(outcome.err, "will run 3 times");
    json_t *region = region_in("noisy", "a"), *spread = json_object_get(region, "spread");
    assert_int_equal(integer_at(region, "dram_bytes"), 64 * 1100);
    assert_near(json_number_value(json_object_get(spread, "dram_bytes")), 4000.0 / 1100, 1e-9);
    assert_true(json_is_number(json_object_get(spread, "fp64_flops")) &&
                json_number_value(json_object_get(spread, "fp64_flops")) == 0);
    assert_contains(warnings_of("noisy"), "dram_bytes of 'a' varied by 364%");
}

static void short_regions_are_counted_but_not_timed(void **state)
{
    (void)state;
    shell_ok(RUN " -o short ./marked +all many:1000000 -all +once sleep:1 -once");
    json_t *tiny = region_in("short", "tiny");
    assert_int_equal(integer_at(tiny, "calls"), 1000000);
    assert_int_equal(integer_at(tiny, "fp64_flops"), 2000000);
    assert_true(json_is_true(json_object_get(tiny, "too_short")));
    assert_unknown(tiny, "cpu_seconds");
    assert_true(json_number_value(json_object_get(region_in("short", "once"), "cpu_seconds")) >= 1e-3);
    assert_contains(shell_ok("offgauge loops short").out, "too short");
}

/* The readings inside take 0.8 s, and the program itself no time to speak of. */
static void times_leave_out_the_cost_of_markers(void **state)
{
    (void)state;
    shell_ok(RUN " -o slow ./marked +all sleep:1 slow:20 many:20 slow:0 -all");
    double seconds = json_number_value(json_object_get(region_in("slow", "all"), "cpu_seconds"));
    assert_true(seconds >= 1e-3 && seconds < 0.8);
    assert_true(json_number_value(json_object_get(report_field("slow", "cpu"), "seconds")) < 0.8);
}

static void a_counter_that_cannot_be_right_is_unavailable(void **state)
{
    (void)state;
    static const struct {
        const char *table, *work, *problem;
    } cases[] = {
        {"sed s/::lines/::linez/", "lines:5", "never registered sde:::demo::linez"},
        {"cat", "lines:5 +b lines:-3 -b", "ran backwards"},
        {"cat", "lines:90000000000000000", "physically impossible"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        shell_ok("%s demo.yaml >bad.yaml && offgauge run --counters --events bad.yaml -o bad ./marked +a "
                 "fma:4 %s -a",
                 cases[i].table, cases[i].work);
        assert_contains(problem_of("bad", "dram_bytes"), cases[i].problem);
        assert_unknown(region_in("bad", "a"), "dram_bytes");
        assert_int_equal(flops_in("bad", "a"), 8);
    }
}

static void no_speed_up_comes_from_missing_bytes(void **state)
{
    (void)state;
    shell_ok("grep -v dram demo.yaml >flops.yaml && offgauge run --counters --events flops.yaml -o byteless "
             "./marked +a fma:1000000 sleep:20 -a");
    assert_int_equal(json_array_size(kernels_of("byteless", "")), 0);
    assert_contains(shell_ok("offgauge project byteless -t h100 --format json").out,
                    "memory traffic is not available");
    shell_ok(RUN " -o whole ./marked +a fma:1000000 lines:1000 sleep:20 -a");
    assert_int_equal(json_array_size(kernels_of("whole", "")), 1);
}

static void a_failed_run_keeps_its_status_and_the_old_profile(void **state)
{
    (void)state;
    shell_ok(RUN " -o kept ./marked +a fma:1 -a && cp kept before");
    assert_int_equal(shell(RUN " -o kept ./marked +a fma:2 -a exit:5").status, 5);
    assert_int_equal(shell("ulimit -c 0; " RUN " -o kept ./marked +a fma:3 -a +b abort").status, 134);
    shell_ok("cmp kept before");
    assert_true(json_is_true(report_field("kept.failed", "partial")));
    assert_int_equal(flops_in("kept.failed", "a"), 6);
    assert_unknown(region_in("kept.failed", "b"), "fp64_flops");
}

static void ranks_write_one_profile(void **state)
{
    (void)state;
    shell_ok("echo 'exec ./marked +a fma:$((10 + OMPI_COMM_WORLD_RANK)) lines:1 -a' >rank.sh");
    shell_ok("%s " RUN " -o job sh rank.sh && test ! -e job.ranks", mpirun_command(3));
    assert_int_equal(flops_in("job", "a"), 2 * 33);
    assert_int_equal(integer_at(region_in("job", "a"), "calls"), 3);
    json_t *ranks = json_object_get(report_field("job", "mpi"), "ranks");
    assert_int_equal(integer_at(json_array_get(ranks, 2), "flops"), 24);
    assert_contains(shell_ok("offgauge project job -t h100").out, "3 ranks");
    assert_unknown(report_field("job", "mpi"), "seconds");
    assert_unknown(report_field("job", "mpi"), "bytes_sent");
    assert_unknown(json_array_get(ranks, 2), "mpi_seconds");
    assert_unknown(json_array_get(ranks, 2), "bytes_sent");

    shell_ok("grep -v flops demo.yaml >bytes.yaml && %s offgauge run --counters --events bytes.yaml -o job "
             "sh rank.sh",
             mpirun_command(2));
    assert_unknown(json_array_get(json_object_get(report_field("job", "mpi"), "ranks"), 0), "flops");
}

static void counters_fill_in_the_library_calls_of_an_instrumented_program(void **state)
{
    (void)state;
    shell_ok("gcc -c " HERE "/programs/library.c && offgauge-cc " HERE
             "/programs/library_user.c library.o -o user -lsde && " RUN " ./user");
    json_t *check = json_object_get(report_field("user.profile", "counters"), "cross_check");
    json_t *calls = json_object_get(check, "calls");
    assert_int_equal(integer_at(check, "instrumented_flops"), 200000);
    assert_int_equal(integer_at(check, "unseen_flops"), 7000000);
    assert_int_equal(integer_at(entry_with(calls, "callee", "factorise"), "flops"), 6000000);
    assert_int_equal(integer_at(entry_with(calls, "callee", "transform"), "flops"), 1000000);
    assert_int_equal(json_array_size(calls), 2); /* what ran in integrate was the program's own */
    assert_contains(shell_ok("offgauge loops user.profile").out, "library_user.c:19");
}

static void wrong_usage_is_refused_before_the_run(void **state)
{
    (void)state;
    assert_refused(shell("offgauge run --repeat 3 echo ran"), 2, "need --counters", "add it");
    assert_int_equal(shell(RUN " --repeat 0 echo ran").status, 2);
    assert_refused(shell(RUN " --exhaustive echo ran"), 2, "offgauge-cc", "leave them out");
    assert_refused(shell("PMI_RANK=0 PMI_SIZE=2 " RUN " --repeat 2 echo ran"), 2, "MPI launcher",
                   "single rank");
    assert_refused(shell("echo flops: A >old.yaml; offgauge run --counters --events old.yaml echo ran"), 1,
                   "old.yaml:1:1", "version: 1");
    assert_refused(shell(RUN " -o demo.yaml echo ran"), 1, "destroy", "another name");
}

static void names_stay_text(void **state)
{
    (void)state;
    shell_ok(RUN " -o odd ./marked '+=1,\"\033\xff' fma:1 '-=1,\"\033\xff'");
    assert_contains(shell_ok("offgauge loops odd --format csv").out, "\"'=1,\"\"\\x1b");
    assert_null(strchr(shell_ok("offgauge loops odd").out, '\033'));
}

static int set_up(void **state)
{
    if (build_marked_program(state) != 0)
        return -1;
    write_text("demo.yaml", "version: 1\nfp64_flops: [{event: \"sde:::demo::fma\", weight: 2}]\n"
                            "dram_bytes: [{event: \"sde:::demo::lines\", weight: 64}]\n");
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_c_example_is_counted_exactly),
        cmocka_unit_test(the_fortran_example_is_counted_exactly),
        cmocka_unit_test(a_child_adds_to_the_region_that_it_was_forked_in),
        cmocka_unit_test(recursion_counts_once),
        cmocka_unit_test(without_markers_the_whole_run_is_one_region),
        cmocka_unit_test(unmatched_markers_are_located_in_every_report),
        cmocka_unit_test(repeats_give_the_median_and_the_spread),
        cmocka_unit_test(short_regions_are_counted_but_not_timed),
        cmocka_unit_test(times_leave_out_the_cost_of_markers),
        cmocka_unit_test(a_counter_that_cannot_be_right_is_unavailable),
        cmocka_unit_test(no_speed_up_comes_from_missing_bytes),
        cmocka_unit_test(a_failed_run_keeps_its_status_and_the_old_profile),
        cmocka_unit_test(ranks_write_one_profile),
        cmocka_unit_test(counters_fill_in_the_library_calls_of_an_instrumented_program),
        cmocka_unit_test(wrong_usage_is_refused_before_the_run),
        cmocka_unit_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, set_up, sandbox_leave);
}
