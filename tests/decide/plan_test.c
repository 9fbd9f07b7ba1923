/* The steps of `offgauge plan`, and its three formats. directives_test.c has what it writes for a source. */
#include "tests/decide/refusals.h"
#include "tests/projection/jobs.h"

static json_t *plan_of(struct profile *profile, const char *options)
{
    sketch_save(profile);
    return member(shell_json("offgauge plan app.profile --format json " CARD " %s", options), "plans.0");
}

static uint32_t add_step_loop(struct profile *profile, uint32_t line, double seconds, uint32_t from,
                              uint32_t to)
{
    uint32_t loop = sketch_loop(
        profile, (struct loop_sketch){STEP_NODE, line, CELLS, .cpu_seconds = seconds, .fused = 1});
    sketch_sweep(profile, loop, from, ACCESS_LOAD);
    sketch_sweep(profile, loop, to, ACCESS_STORE);
    return loop;
}

/* 1,000 steps of two loops that share nothing: 10 s at line 30, and 40 s at line 40. */
static struct profile two_loops(void)
{
    struct profile profile = streaming_job(1000);
    uint32_t z = sketch_array(&profile, "z", ARRAY_BYTES);
    add_step_loop(&profile, 40, 40, z, z);
    job_output(&profile, 1);
    return profile;
}

static void a_lone_streaming_loop_is_not_ported_but_one_in_time_steps_is(void **state)
{
    (void)state;
    struct profile once = streaming_job(1), often = streaming_job(1000);
    job_output(&once, 1);
    job_output(&often, 1);
    assert_int_equal(json_array_size(member(plan_of(&once, ""), "steps")), 0);
    assert_contains(unwrapped(shell_ok("offgauge plan app.profile " CARD).out),
                    "no loop that is known to be parallel is worth");
    json_t *plan = plan_of(&often, "");
    assert_int_equal(integer_at(plan, "steps.0.kernels.0.line"), STREAM_LINE);
    assert_near(number_at(plan, "steps.0.transfer_seconds"), 2 * 8.01e-3, 1e-9);
}

static void the_greater_gain_comes_first_and_the_last_step_is_the_projection(void **state)
{
    (void)state;
    struct profile profile = two_loops();
    json_t *plan = plan_of(&profile, "");
    assert_int_equal(json_array_size(member(plan, "steps")), 2);
    assert_int_equal(integer_at(plan, "steps.0.kernels.0.line"), 40);
    assert_near(number_at(plan, "steps.0.host_seconds"), 10.2, 1e-9);
    assert_near(number_at(plan, "steps.1.host_seconds"), 0.2, 1e-9);
    assert_near(number_at(plan, "steps.1.projected_seconds"),
                number_at(projected(&profile, CARD), "program.projected_seconds"), 1e-12);
}

/* Either alone would trade its 10 s for 16 s of copies. */
static void loops_that_gain_only_together_are_one_step(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    add_step_loop(&profile, 40, 10, 1, 0);
    job_output(&profile, 1);
    json_t *plan = plan_of(&profile, "");
    assert_int_equal(json_array_size(member(plan, "steps")), 1);
    assert_int_equal(json_array_size(member(plan, "steps.0.kernels")), 2);
}

static void a_large_port_goes_by_functions_in_at_most_ten_steps(void **state)
{
    (void)state;
    enum { FUNCTIONS = 24, LOOPS = 2 };
    struct profile profile = streaming_job(1000);
    for (uint32_t i = 0; i < FUNCTIONS * LOOPS; i++) {
        uint32_t array = sketch_array(&profile, "z", ARRAY_BYTES);
        uint32_t loop = add_step_loop(&profile, 100 + 10 * i, i % LOOPS ? 5 : 20 + i * i, array, array);
        profile.nodes.items[loop].place.function = arena_format(&test_arena, "f%u", i / LOOPS);
    }
    job_output(&profile, 1);
    json_t *steps = member(plan_of(&profile, ""), "steps"), *step, *kernel;
    assert_in_range(json_array_size(steps), 3, 10);
    size_t i, j, kernels = 0;
    json_array_foreach(steps, i, step) json_array_foreach(member(step, "kernels"), j, kernel)
    {
        json_int_t line = integer_at(kernel, "line");
        if (line >= 100)
            entry_at_line(step, "kernels", line % 20 ? line - 10 : line + 10);
        kernels++;
    }
    assert_int_equal(kernels, FUNCTIONS * LOOPS + 1);
}

static void a_host_loop_between_kernels_is_charged_its_copies(void **state)
{
    (void)state;
    struct profile profile = streaming_job(1000);
    profile.nodes.items[STREAM_NODE].cpu_seconds = 100;
    uint32_t check = sketch_loop(
        &profile, (struct loop_sketch){STEP_NODE, 40, CELLS, .sequential = true, .cpu_seconds = 2});
    sketch_sweep(&profile, check, 1, ACCESS_LOAD);
    job_output(&profile, 1);
    json_t *holdback = member(plan_of(&profile, ""), "holdbacks.0");
    assert_int_equal(integer_at(holdback, "line"), 40);
    assert_near(number_at(holdback, "cpu_seconds"), 2, 1e-9);
    assert_near(number_at(holdback, "transfer_seconds"), 1000 * 8.01e-3, 1e-9);
    assert_true(number_at(holdback, "rewritten_seconds") < 0.5);
    json_t *kernel = entry_at_line(plan_of(&profile, "--assume-parallel app.c:40"), "steps.1.kernels", 40);
    assert_string_equal(string_at(kernel, "evidence"), "assumed");
    assert_string_equal(string_at(kernel, "tasks.0.kind"), "dependence");
}

static void the_step_loops_own_code_can_hold_the_job_back(void **state)
{
    (void)state;
    struct profile profile = two_loops();
    profile.nodes.items[STEP_NODE].cpu_seconds += 3;
    profile.nodes.items[PROFILE_ROOT].cpu_seconds += 3;
    json_t *holdback = member(plan_of(&profile, ""), "holdbacks.0");
    assert_int_equal(integer_at(holdback, "line"), STEP_LINE);
    assert_near(number_at(holdback, "cpu_seconds"), 3, 1e-6);
}

static void advice_stops_at_the_step_asked_for(void **state)
{
    (void)state;
    struct profile profile = two_loops();
    json_t *plan = plan_of(&profile, "--up-to 1");
    assert_string_equal(string_at(plan, "steps.0.kernels.0.tasks.0.kind"), "no-source");
    assert_true(json_is_null(member(plan, "steps.1.kernels.0.tasks")));
    assert_int_equal(json_array_size(member(plan, "data.regions")), 1);
}

static void text_and_csv_give_the_same_steps(void **state)
{
    (void)state;
    struct profile profile = two_loops();
    profile.nodes.items[STREAM_NODE].place.function = "=SUM(A1)\x1b[2J";
    sketch_save(&profile);
    const char *text = shell_ok("offgauge plan app.profile " CARD).out;
    assert_fits_terminal(text);
    assert_contains(unwrapped(text), "port 2 loops to h100-sxm5, in 2 steps");
    assert_contains(unwrapped(text), "against 50.2 s measured on 4 CPU threads");
    assert_string_equal(shell_ok("offgauge plan app.profile " CARD " --format csv | cut -d, -f1,2,7-9").out,
                        "target,step,file,line,function\nh100-sxm5,1,app.c,40,main\nh100-sxm5,2,app.c,30,'="
                        "SUM(A1)\\x1b[2J\n");
}

static void without_cpu_times_the_gain_is_unknown(void **state)
{
    (void)state;
    struct profile profile = two_loops();
    profile.cpu.source = CPU_UNKNOWN;
    assert_true(json_is_null(member(plan_of(&profile, ""), "steps.0.speedup")));
    assert_contains(unwrapped(shell_ok("offgauge plan app.profile " CARD).out), "The gain is unknown");
}

static void an_assumed_cpu_time_is_not_called_measured(void **state)
{
    (void)state;
    struct profile profile = two_loops();
    sketch_save(&profile);
    assert_contains(unwrapped(shell_ok("offgauge plan app.profile --cpu-speedup 2 " CARD).out),
                    "against 25.1 s assumed");
    json_t *report = shell_json("offgauge plan app.profile --cpu-speedup 2 --format json " CARD);
    assert_string_equal(string_at(report, "cpu_basis"), "assumed");
    assert_near(number_at(report, "cpu.seconds"), 50.2, 1e-9);
}

static void counted_regions_get_a_bound_and_no_directive(void **state)
{
    (void)state;
    const char *command =
        "offgauge plan \"$SOURCE_DIR/tests/profile/stored/version-1/regions.profile\" " CARD;
    assert_contains(unwrapped(shell_ok("%s", command).out), "at best");
    json_t *plan = member(shell_json("%s --format json", command), "plans.0");
    assert_string_equal(string_at(plan, "steps.0.kernels.0.tasks.0.kind"), "counted-region");
    assert_string_equal(string_at(plan, "data.regions.0.obstacle"), "no-kernel");
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    static const struct refusal cases[] = {
        {"", 2, "PROFILE"},
        {"absent.profile", 1, "absent.profile"},
        {"app.profile --up-to 0", 2, "--up-to"},
        {"app.profile --up-to 1.5", 2, "--up-to"},
        {"app.profile --directives cuda", 2, "openacc"},
        {"app.profile --sources absent", 1, "no such folder"},
        {"app.profile --offload app.c:30 --exclude app.c:30", 1, "contradicts"},
        {"app.profile -o app.profile", 1, "app.profile"},
    };
    struct profile profile = two_loops();
    sketch_save(&profile);
    assert_refused("plan", cases, ARRAY_LENGTH(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_streaming_loop_is_not_ported_but_one_in_time_steps_is),
        cmocka_unit_test(the_greater_gain_comes_first_and_the_last_step_is_the_projection),
        cmocka_unit_test(loops_that_gain_only_together_are_one_step),
        cmocka_unit_test(a_large_port_goes_by_functions_in_at_most_ten_steps),
        cmocka_unit_test(a_host_loop_between_kernels_is_charged_its_copies),
        cmocka_unit_test(the_step_loops_own_code_can_hold_the_job_back),
        cmocka_unit_test(advice_stops_at_the_step_asked_for),
        cmocka_unit_test(text_and_csv_give_the_same_steps),
        cmocka_unit_test(without_cpu_times_the_gain_is_unknown),
        cmocka_unit_test(an_assumed_cpu_time_is_not_called_measured),
        cmocka_unit_test(counted_regions_get_a_bound_and_no_directive),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
