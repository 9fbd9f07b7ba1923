/* The automatic choice of loops, on hand-built profiles. */
#include "tests/projection/jobs.h"

static void a_lone_streaming_loop_loses_to_its_transfers(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1);
    job_output(&profile, Y);
    json_t *projection = projected(&profile, CARD),
           *loop = entry_at_line(projection, "other_loops", STREAM_LINE);
    assert_int_equal(kernel_count(projection), 0);
    assert_near(number_at(projection, "program.speedup"), 1, 1e-9);
    assert_decision(projection, STREAM_LINE, "transfers");
    assert_near(number_at(loop, "transfer_seconds"), 2 * 8.01e-3, 1e-9);
    assert_true(number_at(loop, "kernel_seconds") > 0 && number_at(loop, "speedup") < 1);
    assert_contains(unwrapped(shell_ok("offgauge project app.profile " CARD).out),
                    "app.c:30 10.0 ms transfers outweigh the gain");
}

/* A loop at line 30 is the first to touch its array. Its stores alone would take a nominal core 1.25 ms. */
static struct profile first_touch_job(double cpu_seconds, bool read_back)
{
    struct profile profile = sketch_start(1);
    uint32_t array = sketch_array(&profile, "fresh", ARRAY_BYTES);
    sketch_sweep(&profile,
                 sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, STREAM_LINE, CELLS,
                                                            .cpu_seconds = cpu_seconds}),
                 array, ACCESS_STORE);
    if (read_back)
        sketch_access(&profile,
                      (struct access_sketch){.line = 40, .array = array, .kind = ACCESS_ESCAPE_READ});
    return profile;
}

static void page_faults_are_no_gain_where_the_host_needs_the_pages(void **state)
{
    (void)state;
    struct profile needed = first_touch_job(0.05, true), unneeded = first_touch_job(0.05, false),
                   slow = first_touch_job(0.9, true);
    assert_decision(projected(&needed, CARD), STREAM_LINE, "transfers");
    assert_near(number_at(projected(&needed, CARD " --offload app.c:30"), "program.host_seconds"),
                1 - 1.25e-3, 1e-6);
    assert_near(number_at(projected(&unneeded, CARD), "program.host_seconds"), 0.95, 1e-9);
    assert_near(number_at(projected(&slow, CARD), "program.page_fault_seconds"), 2e-9 * ARRAY_BYTES, 1e-9);
}

static void the_inner_loop_of_a_nest_does_not_escape_them(void **state)
{
    (void)state;
    struct profile profile = sketch_start(1);
    uint32_t array = sketch_array(&profile, "fresh", ARRAY_BYTES);
    uint32_t rows = sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 29, 10, .cpu_seconds = 0.9});
    sketch_sweep(&profile,
                 sketch_loop(&profile, (struct loop_sketch){rows, 30, CELLS / 10, .cpu_seconds = 0.9}), array,
                 ACCESS_STORE);
    json_t *projection = projected(&profile, CARD " --set integrated=true --offload app.c:30");
    assert_near(number_at(projection, "program.page_fault_seconds"), 2e-9 * ARRAY_BYTES, 1e-9);
}

static void a_one_off_loop_must_gain_something_beside_start_up(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 50, CELLS, .cpu_seconds = 0.01, .fused = 1});
    job_output(&profile, Y);
    assert_int_equal(kernel_count(projected(&profile, CARD " --set startup_time=100ms")), 2);
    assert_decision(projected(&profile, CARD " --set startup_time=1s"), 50, "small-gain");
}

static void the_same_loop_gains_without_a_link(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1);
    job_output(&profile, Y);
    json_t *kernel =
        entry_at_line(projected(&profile, CARD " --set integrated=true"), "kernels", STREAM_LINE);
    assert_true(number_at(kernel, "transfer_seconds") == 0);
}

static void the_same_loop_gains_in_a_thousand_steps(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    job_output(&profile, Y);
    json_t *projection = projected(&profile, CARD),
           *kernel = entry_at_line(projection, "kernels", STREAM_LINE);
    assert_int_equal(integer_at(kernel, "launches"), 1000);
    assert_near(number_at(kernel, "transfer_seconds"), 2 * 8.01e-3, 1e-9);
    double seconds =
        0.2 + 2 * 8.01e-3 + number_at(kernel, "kernel_seconds") + number_at(kernel, "launch_seconds");
    assert_near(number_at(projection, "program.projected_seconds"), seconds, 1e-9);
    assert_near(number_at(projection, "program.speedup"), 10.2 / seconds, 1e-9);
    assert_near(number_at(kernel, "cpu_flops_per_second"), 2e9, 1e-9);
    assert_decision(projection, STEP_LINE, "not-parallel");
    assert_int_equal(kernel_count(projected(&profile, CARD " --data per-launch")), 0);
}

/* After each step a loop at line 40 copies `trips` elements of y to x. */
static struct profile job_with_feedback(struct loop_sketch feedback)
{
    struct profile profile = streaming_job(1000);
    feedback.parent = STEP_NODE;
    feedback.line = 40;
    uint32_t node = sketch_loop(&profile, feedback);
    sketch_sweep(&profile, node, Y, ACCESS_LOAD);
    sketch_sweep(&profile, node, X, ACCESS_STORE);
    job_output(&profile, Y);
    return profile;
}

static void loops_that_gain_only_together_are_found(void **state)
{
    (void)state;
    struct profile profile = job_with_feedback((struct loop_sketch){.trips = CELLS, .cpu_seconds = 10});
    assert_int_equal(kernel_count(projected(&profile, CARD)), 2);
}

static void a_cheap_loop_is_ported_to_keep_an_array_on_the_device(void **state)
{
    (void)state;
    struct profile profile = job_with_feedback((struct loop_sketch){.trips = 1000, .cpu_seconds = 0.001});
    json_t *kernel = entry_at_line(projected(&profile, CARD), "kernels", 40);
    assert_true(number_at(kernel, "speedup") < 1);
    assert_string_equal(string_at(kernel, "reason"), "it saves copies");
    assert_decision(projected(&profile, CARD " --set integrated=true"), 40, "launches");
}

static void a_host_loop_that_forces_copies_is_named(void **state)
{
    (void)state;
    struct profile profile =
        job_with_feedback((struct loop_sketch){.trips = CELLS, .sequential = true, .cpu_seconds = 10});
    json_t *loop = entry_at_line(projected(&profile, CARD), "other_loops", STREAM_LINE);
    assert_near(number_at(loop, "transfer_seconds"), 2000 * 8.01e-3, 1e-9);
    assert_int_equal(integer_at(loop, "largest_transfer.host.line"), 40);
}

static void porting_a_host_loop_that_forces_copies_is_proposed(void **state)
{
    (void)state;
    struct profile profile =
        job_with_feedback((struct loop_sketch){.trips = CELLS, .sequential = true, .cpu_seconds = 1});
    profile.nodes.items[STREAM_NODE].cpu_seconds = 100;
    profile.nodes.items[STEP_NODE].cpu_seconds = 101;
    profile.nodes.items[PROFILE_ROOT].cpu_seconds = 101.2;
    json_t *loop = entry_at_line(projected(&profile, CARD), "other_loops", 40);
    /* y comes back in every step, and x goes in again in all but the last. */
    assert_near(number_at(loop, "forced_transfer_seconds"), 1999 * 8.01e-3, 1e-9);
    assert_contains(
        unwrapped(shell_ok("offgauge project app.profile " CARD).out),
        "It forces 16.0 s of copies, which porting it would save: see --assume-parallel app.c:40");
    assert_near(
        number_at(projected(&profile, CARD " --assume-parallel app.c:40"), "program.transfer_seconds"),
        2 * 8.01e-3, 1e-9);
}

static void a_call_that_a_gpu_cannot_make_keeps_a_loop_on_the_host(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    uint32_t inner = sketch_loop(&profile, (struct loop_sketch){STREAM_NODE, 32, .trips = 1});
    *LIST_PUSH(&test_arena, profile.nodes.items[inner].outside_calls) =
        (struct outside_call){sketch_place(33), "malloc", EFFECT_ALLOCATION, .count = 1};
    job_output(&profile, Y);
    json_t *projection = projected(&profile, CARD);
    assert_int_equal(kernel_count(projection), 0);
    assert_contains(string_at(entry_at_line(projection, "other_loops", STREAM_LINE), "reason"),
                    "'malloc' at app.c:33");
}

static void an_unknown_verdict_is_not_parallel(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    job_output(&profile, Y);
    profile.nodes.items[STREAM_NODE].verdict.parallelism = PARALLELISM_UNKNOWN;
    assert_decision(projected(&profile, CARD), STREAM_LINE, "undecided");
    const char *text = unwrapped(shell_ok("offgauge project app.profile").out);
    assert_contains(text, "cannot tell whether app.c:30 could run on a GPU (98%");
}

/* Four rows at line 10 of a million columns at line 11, with much arithmetic and no data. */
static struct profile flat_nest(void)
{
    struct profile profile = sketch_start(1);
    uint32_t rows =
        sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 10, 4, .calls = 100, .cpu_seconds = 1});
    sketch_loop(&profile, (struct loop_sketch){rows, 11, 1000000, .cpu_seconds = 1, .fused = 50});
    return profile;
}

static void a_short_outer_loop_is_collapsed_or_passed_over(void **state)
{
    (void)state;
    struct profile perfect = flat_nest(), ragged = flat_nest(), chained = flat_nest();
    json_t *projection = projected(&perfect, CARD);
    assert_contains(string_at(projection, "kernels.0.offload"), "app.c:10,collapse=2");
    assert_decision(projection, 11, "inside-kernel");

    ragged.nodes.items[2].trips.strides.items[0].matched = 0;
    projection = projected(&ragged, CARD);
    assert_string_equal(string_at(projection, "kernels.0.offload"), "app.c:11");
    assert_decision(projection, 10, "other-level");

    chained.nodes.items[2].verdict.parallelism = PARALLELISM_SEQUENTIAL;
    assert_decision(projected(&chained, CARD), 10, "few-threads");
}

/* 4,096 long iterations are 16 blocks of the usual size, which would leave most units idle. */
static void a_short_loop_is_spread_over_more_units_by_smaller_blocks(void **state)
{
    (void)state;
    struct profile profile = sketch_start(10);
    uint32_t outer = sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 10, 4096, .cpu_seconds = 10});
    sketch_loop(&profile,
                (struct loop_sketch){outer, 11, 100000, .sequential = true, .cpu_seconds = 10, .fused = 50});
    json_t *kernel = member(projected(&profile, "-t 7900xtx"), "kernels.0");
    json_t *named = member(projected(&profile, "-t 7900xtx --offload app.c:10,block=256"), "kernels.0");
    assert_true(integer_at(kernel, "block.0") < 256);
    assert_true(number_at(kernel, "kernel_seconds") < 0.6 * number_at(named, "kernel_seconds"));
}

/* Each of 512 rows is cleared, and then has 512 other rows added to it in turn, as in a matrix product. */
static void an_imperfect_nest_is_one_kernel_of_teams(void **state)
{
    (void)state;
    struct profile profile = sketch_start(1);
    uint32_t sums = sketch_array(&profile, "sums", 4096), terms = sketch_array(&profile, "terms", 4096);
    uint32_t rows = sketch_loop(&profile, (struct loop_sketch){PROFILE_ROOT, 10, 512, .cpu_seconds = 1});
    sketch_sweep(&profile, sketch_loop(&profile, (struct loop_sketch){rows, 11, 512, .cpu_seconds = 0.01}),
                 sums, ACCESS_STORE);
    uint32_t turns =
        sketch_loop(&profile, (struct loop_sketch){rows, 13, 512, .sequential = true, .cpu_seconds = 0.99});
    uint32_t columns =
        sketch_loop(&profile, (struct loop_sketch){turns, 14, 512, .cpu_seconds = 0.99, .fused = 1});
    sketch_sweep(&profile, columns, terms, ACCESS_LOAD);
    sketch_sweep(&profile, columns, sums, ACCESS_STORE);
    json_t *projection = projected(&profile, CARD);
    assert_int_equal(kernel_count(projection), 1);
    assert_string_equal(string_at(projection, "kernels.0.offload"), "app.c:10,teams");
    assert_true(number_at(projection, "kernels.0.kernel_seconds") <
                number_at(projected(&profile, CARD " --offload app.c:10"), "kernels.0.kernel_seconds"));
}

static void a_profile_without_cpu_times_still_gets_gpu_times(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    job_output(&profile, Y);
    double timed = number_at(projected(&profile, CARD), "kernels.0.kernel_seconds");
    profile.cpu.source = CPU_UNKNOWN;
    json_t *projection = projected(&profile, CARD);
    assert_true(number_at(projection, "kernels.0.kernel_seconds") == timed);
    static const char *const unknown[] = {"program.cpu_seconds", "program.projected_seconds",
                                          "program.speedup",     "program.host_seconds",
                                          "kernels.0.speedup",   "kernels.0.cpu_flops_per_second"};
    for (size_t i = 0; i < ARRAY_LENGTH(unknown); i++)
        assert_true(json_is_null(member(projection, unknown[i])));
    assert_contains(unwrapped(shell_ok("offgauge project app.profile").out), "The speed-up is unknown");
}

static void five_hot_loops_are_found_among_twenty_thousand(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    for (uint32_t i = 1; i < 20000; i++) {
        bool hot = i % 4000 == 0;
        uint32_t table = sketch_array(&profile, "table", 8000);
        uint32_t node =
            sketch_loop(&profile, (struct loop_sketch){hot ? STEP_NODE : PROFILE_ROOT, 100 + 3 * i,
                                                       hot ? CELLS : 1000, .cpu_seconds = hot ? 10 : 0});
        sketch_sweep(&profile, node, hot ? Y : X, ACCESS_LOAD);
        sketch_sweep(&profile, node, hot ? X : table, ACCESS_STORE);
    }
    job_output(&profile, Y);
    assert_int_equal(kernel_count(projected(&profile, CARD)), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_streaming_loop_loses_to_its_transfers),
        cmocka_unit_test(page_faults_are_no_gain_where_the_host_needs_the_pages),
        cmocka_unit_test(the_inner_loop_of_a_nest_does_not_escape_them),
        cmocka_unit_test(a_one_off_loop_must_gain_something_beside_start_up),
        cmocka_unit_test(the_same_loop_gains_without_a_link),
        cmocka_unit_test(the_same_loop_gains_in_a_thousand_steps),
        cmocka_unit_test(loops_that_gain_only_together_are_found),
        cmocka_unit_test(a_cheap_loop_is_ported_to_keep_an_array_on_the_device),
        cmocka_unit_test(a_host_loop_that_forces_copies_is_named),
        cmocka_unit_test(porting_a_host_loop_that_forces_copies_is_proposed),
        cmocka_unit_test(a_call_that_a_gpu_cannot_make_keeps_a_loop_on_the_host),
        cmocka_unit_test(an_unknown_verdict_is_not_parallel),
        cmocka_unit_test(a_short_outer_loop_is_collapsed_or_passed_over),
        cmocka_unit_test(a_short_loop_is_spread_over_more_units_by_smaller_blocks),
        cmocka_unit_test(an_imperfect_nest_is_one_kernel_of_teams),
        cmocka_unit_test(a_profile_without_cpu_times_still_gets_gpu_times),
        cmocka_unit_test(five_hot_loops_are_found_among_twenty_thousand),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
