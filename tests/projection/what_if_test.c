/* The what-if options of `offgauge project`. The job has 0.2 s of one-off work and 1,000 steps of 10 ms. */
#include "tests/projection/jobs.h"

static json_t *what_if(const char *options)
{
    struct profile profile = streaming_job(1000);
    job_output(&profile, Y);
    return projected(&profile, arena_format(&test_arena, CARD " %s", options));
}

static void a_loop_can_be_assumed_parallel_or_dependent_or_excluded(void **state)
{
    (void)state;
    json_t *projection = what_if("--assume-parallel app.c:10");
    assert_true(json_is_true(member(entry_at_line(projection, "kernels", INPUT_LINE), "valid")));
    assert_near(number_at(projection, "program.transfer_seconds"), 8.01e-3, 1e-9);
    assert_decision(what_if("--assume-dependent app.c:30"), STREAM_LINE, "not-parallel");
    assert_decision(what_if("--exclude app.c:30"), STREAM_LINE, "excluded");
    assert_decision(what_if("--exclude app.c:20"), STREAM_LINE, "excluded");
}

static void fp32_halves_the_data_and_leaves_the_cpu_alone(void **state)
{
    (void)state;
    json_t *single = what_if("--fp64-as-fp32");
    assert_int_equal(integer_at(single, "program.device_bytes"), ARRAY_BYTES);
    assert_near(number_at(single, "program.transfer_seconds"), 2 * 4.01e-3, 1e-9);
    assert_near(number_at(single, "program.cpu_seconds"), 10.2, 1e-9);
    assert_true(number_at(single, "program.kernel_seconds") <
                0.75 * number_at(what_if(""), "program.kernel_seconds"));
}

static void batches_divide_the_cost_of_launching(void **state)
{
    (void)state;
    json_t *plain = what_if(""), *batched = what_if("--batch-launches 10");
    assert_true(number_at(plain, "program.launch_seconds") > 0);
    assert_near(number_at(batched, "program.launch_seconds"), number_at(plain, "program.launch_seconds") / 10,
                1e-9);
    assert_near(number_at(batched, "program.kernel_seconds"), number_at(plain, "program.kernel_seconds"),
                1e-9);
}

static void hidden_transfers_change_the_choice(void **state)
{
    (void)state;
    assert_int_equal(kernel_count(what_if("--data per-launch")), 0);
    json_t *job = member(what_if("--data per-launch --hide-transfers"), "program");
    assert_near(number_at(job, "overlap_seconds"), 2000 * 8.01e-3, 1e-9);
    assert_near(number_at(job, "projected_seconds"),
                0.2 + number_at(job, "kernel_seconds") + number_at(job, "launch_seconds"), 1e-9);
}

static void a_faster_cpu_is_never_called_measured(void **state)
{
    (void)state;
    json_t *all = what_if("--cpu-speedup 4"), *loops = what_if("--cpu-loop-speedup x4");
    assert_near(number_at(all, "program.cpu_seconds"), 10.2 / 4, 1e-9);
    assert_near(number_at(all, "program.host_seconds"), 0.05, 1e-9);
    assert_near(number_at(loops, "program.cpu_seconds"), 0.2 + 2.5, 1e-9);
    assert_near(number_at(loops, "program.host_seconds"), 0.2, 1e-9);
    assert_int_equal(kernel_count(what_if("--cpu-speedup 1000")), 0);
    const char *text = unwrapped(shell_ok("offgauge project app.profile -t h100 --cpu-speedup 4").out);
    assert_contains(text, "against 2.55 s assumed");
    assert_contains(text, "--cpu-speedup 4");
}

static void a_factor_scales_a_value_of_the_target(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    job_output(&profile, Y);
    assert_int_equal(integer_at(projected(&profile, "-t h100 --set memory_size=x2"), "program.memory_bytes"),
                     2 * integer_at(projected(&profile, "-t h100"), "program.memory_bytes"));
}

/* Twelve seconds of set-up, and five of steps. */
static void more_steps_leave_the_one_off_work_as_it_is(void **state)
{
    (void)state;
    struct profile profile = streaming_job(500);
    profile.nodes.items[INPUT_NODE].cpu_seconds = 11.9;
    job_output(&profile, Y);
    json_t *trial = member(projected(&profile, CARD), "program");
    double step = (number_at(trial, "kernel_seconds") + number_at(trial, "launch_seconds")) / 500;
    assert_true(number_at(trial, "speedup") < 17.0 / 12);
    assert_int_equal(integer_at(trial, "steps.loop.line"), STEP_LINE);
    assert_near(number_at(trial, "steps.once_seconds"), 12 + 2 * 8.01e-3, 1e-9);
    assert_near(number_at(trial, "steps.step_seconds"), step, 1e-6);
    static const char *const longer[] = {CARD " --steps x15", CARD " --steps 7500 --step-loop app.c:20"};
    for (size_t i = 0; i < ARRAY_LENGTH(longer); i++) {
        json_t *job = member(projected(&profile, longer[i]), "program");
        assert_near(number_at(job, "cpu_seconds"), 12 + 75, 1e-9);
        assert_near(number_at(job, "projected_seconds"), 12 + 2 * 8.01e-3 + 7500 * step, 1e-4);
    }
    const char *text = unwrapped(shell_ok("offgauge project app.profile " CARD " --steps x15").out);
    assert_contains(text, "against 87.0 s extrapolated");
    assert_contains(text, "each of the 7,500 steps at app.c:20");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_can_be_assumed_parallel_or_dependent_or_excluded),
        cmocka_unit_test(fp32_halves_the_data_and_leaves_the_cpu_alone),
        cmocka_unit_test(batches_divide_the_cost_of_launching),
        cmocka_unit_test(hidden_transfers_change_the_choice),
        cmocka_unit_test(a_faster_cpu_is_never_called_measured),
        cmocka_unit_test(a_factor_scales_a_value_of_the_target),
        cmocka_unit_test(more_steps_leave_the_one_off_work_as_it_is),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
