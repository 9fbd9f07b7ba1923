/* `offgauge sweep`: the changes that it finds against figures worked by hand, and its formats. */
#include "tests/decide/refusals.h"
#include "tests/projection/jobs.h"

#include <string.h>

#define SIZES "n1.profile n2.profile n3.profile n4.profile"

/* 1,000 steps over n cells, at a nanosecond each. */
static void save_size(uint64_t multiple)
{
    uint64_t n = 100000 * multiple;
    double seconds = 1e-6 * (double)n;
    struct profile profile = sketch_start(seconds);
    *LIST_PUSH(&test_arena, profile.parameters) = (struct parameter){"n", (double)n};
    uint32_t x = sketch_array(&profile, "x", n * sizeof(double));
    uint32_t steps = sketch_loop(
        &profile, (struct loop_sketch){PROFILE_ROOT, 10, 1000, .sequential = true, .cpu_seconds = seconds});
    sketch_sweep(&profile, sketch_loop(&profile, (struct loop_sketch){steps, 20, n, .cpu_seconds = seconds}),
                 x, ACCESS_STORE);
    sketch_save(&profile);
    shell_ok("mv app.profile n%u.profile", (unsigned)multiple);
}

/* In app.profile one loop of 10 ms takes 80 MB in, does 2,000 flops for each 16 bytes, and gives 80 MB back.
 */
static int save_jobs(void **state)
{
    if (sandbox_enter(state))
        return -1;
    for (uint64_t multiple = 1; multiple <= 4; multiple++)
        save_size(multiple);
    struct profile profile = streaming_job(1);
    LIST_EACH (segment, profile.segments) {
        segment->ops[OP_FP64_FUSED] *= 1000;
        segment->fp64_flops *= 1000;
    }
    job_output(&profile, 1);
    sketch_save(&profile);
    return 0;
}

static json_t *swept(const char *arguments)
{
    return member(shell_json("offgauge sweep --format json %s", arguments), "sweeps.0");
}

static json_t *change_of(json_t *sweep, const char *kind)
{
    json_t *change;
    size_t i;
    json_array_foreach(member(sweep, "changes"), i,
                       change) if (strcmp(string_at(change, "kind"), kind) == 0) return change;
    fail_test("the sweep finds no change of the kind %s", kind);
}

static void points_are_in_equal_ratios_and_agree_with_project(void **state)
{
    (void)state;
    json_t *sweep = swept("app.profile " CARD
                          " --offload app.c:30 --vary pageable_to_device --from x0.5 --to 80GB/s --points 3");
    assert_int_equal(json_array_size(member(sweep, "points")), 3);
    assert_near(number_at(sweep, "points.0.value"), 5e9, 1e-9);
    assert_near(number_at(sweep, "points.1.value"), 20e9, 1e-9);
    assert_near(number_at(sweep, "points.1.transfer_seconds"), 4.01e-3 + 8.01e-3, 1e-9);
    json_t *report = shell_json("offgauge project app.profile --format json " CARD " --offload app.c:30");
    assert_near(number_at(swept("app.profile " CARD " --offload app.c:30 --vary clock --at x1"),
                          "points.0.projected_seconds"),
                number_at(report, "projections.0.program.projected_seconds"), 1e-9);
}

/* Of the 10 ms, the copy back takes 2.01, the kernel 0.6 at 33 Tflop/s, and the latency of the copy in 0.01.
 */
static void a_faster_link_reaches_the_break_even(void **state)
{
    (void)state;
    json_t *change =
        change_of(swept("app.profile " CARD " --set pageable_from_device=40GB/s --vary pageable_to_device"),
                  "break-even");
    assert_near(number_at(change, "above.value"), 80e6 / 7.38e-3, 0.03);
    assert_true(number_at(change, "below.speedup") <= 1 && number_at(change, "above.speedup") > 1);
}

/* The tolerance leaves room for the shares of its peaks that the card sustains. */
static void the_bound_changes_at_the_ridge(void **state)
{
    (void)state;
    json_t *change = change_of(
        swept("app.profile -t h100 --offload app.c:30 --vary dram_bandwidth --from 50GB/s --to x1"), "bound");
    assert_string_equal(string_at(change, "below.bound"), "dram");
    assert_string_equal(string_at(change, "above.bound"), "compute");
    assert_near(number_at(change, "above.value"), 33.5e12 * 16 / 2000, 0.3);
}

static void the_job_fits_from_the_size_of_its_arrays(void **state)
{
    (void)state;
    json_t *change = change_of(swept("app.profile -t h100 --vary memory_size --from 100MB --to 1GB"), "fit");
    assert_near(number_at(change, "above.value"), 2.0 * ARRAY_BYTES, 0.011);
}

/* A launch every 5 us is worth 5,000 cells; 200 ms of start-up over 1,000 steps are worth 200,000 more. */
static void a_larger_problem_pays_for_its_launches(void **state)
{
    (void)state;
    json_t *sweep =
        swept(SIZES " -t h100 --set launch_period=5us --set startup_time=200ms --vary n --from 100 --to 1e7");
    assert_near(number_at(change_of(sweep, "break-even"), "above.value"), 5000, 0.03);
    assert_near(number_at(change_of(sweep, "break-even-with-startup"), "above.value"), 205000, 0.03);
}

static void text_and_csv_give_the_same_points(void **state)
{
    (void)state;
    const char *text =
        shell_ok("offgauge sweep " SIZES " -t h100 --vary n --from 100 --to 1e11 --points 4").out;
    assert_fits_terminal(text);
    assert_contains(unwrapped(text), "Offloading breaks even at n =");
    assert_contains(unwrapped(text), "needs 10 cards");
    assert_string_equal(
        shell_ok("offgauge sweep " SIZES " -t h100 --vary n --at 2000 --at 1000 --format csv | cut -d, -f1-3")
            .out,
        "target,vary,value\nh100-sxm5,n,1000\nh100-sxm5,n,2000\n");
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    static const struct refusal cases[] = {
        {"app.profile", 2, "--vary is missing"},
        {"app.profile --vary dram_bandwith", 2, "dram_bandwidth"},
        {"app.profile --vary integrated", 2, "needs a number"},
        {"app.profile --vary clock --at x1 --from x2", 2, "contradicts"},
        {"app.profile --vary clock --from x2 --to x1", 2, "is not below"},
        {"app.profile --vary clock --points 1", 2, "--points"},
        {"app.profile --vary clock --points 201", 2, "--points"},
        {"app.profile --vary clock --at 3GB/s", 2, "--at"},
        {"app.profile --vary clock --at 0", 2, "clock"},
        {"app.profile --vary clock --fix n=1", 2, "problem size"},
        {"n1.profile --vary n", 2, "several sizes"},
        {SIZES " --vary m", 2, "no size 'm'"},
        {SIZES " --vary n --fix n=3", 2, "contradicts"},
    };
    assert_refused("sweep", cases, ARRAY_LENGTH(cases));
}

static void every_decision_says_that_a_scaled_profile_is_extrapolated(void **state)
{
    (void)state;
    static const char *const commands[] = {"plan", "compare", "sweep --vary clock --at x1"};
    shell_ok("offgauge scale " SIZES " --to n=1e7 -o big.profile");
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
        const char *command = arena_format(&test_arena, "offgauge %s big.profile " CARD, commands[i]);
        const char *text = unwrapped(shell_ok("%s", command).out);
        assert_contains(text, "extrapolated, not measured");
        assert_null(strstr(text, "measured on 4"));
        assert_string_equal(string_at(shell_json("%s --format json", command), "cpu_basis"), "extrapolated");
    }
    assert_string_equal(string_at(shell_json("offgauge loops big.profile --format json"), "cpu.basis"),
                        "extrapolated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_decision_says_that_a_scaled_profile_is_extrapolated),
        cmocka_unit_test(points_are_in_equal_ratios_and_agree_with_project),
        cmocka_unit_test(a_faster_link_reaches_the_break_even),
        cmocka_unit_test(the_bound_changes_at_the_ridge),
        cmocka_unit_test(the_job_fits_from_the_size_of_its_arrays),
        cmocka_unit_test(a_larger_problem_pays_for_its_launches),
        cmocka_unit_test(text_and_csv_give_the_same_points),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, save_jobs, sandbox_leave);
}
