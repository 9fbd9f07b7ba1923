/* offgauge validate --target, on results whose times and device the tests choose. */
#include "tests/bench/results.h"

#define TWO " --only triad --only strided"

static json_t *mock_results(const char *options)
{
    return shell_json(MOCK_BENCH " --memory 1MiB --format json %s", options);
}

static void set_number(json_t *object, const char *key, double number)
{
    json_object_set_new(object, key, json_real(number));
}

static void save(const json_t *results)
{
    assert_int_equal(json_dump_file(results, "results.json", 0), 0);
}

static json_t *validation(int status, const char *options)
{
    const struct outcome outcome = shell("offgauge validate results.json --format json %s", options);
    if (outcome.status != status)
        fail_test("validate %s exited with %d: %s", options, outcome.status, outcome.err);
    write_text("report.json", outcome.out);
    return shell_json("cat report.json");
}

static void errors_and_the_verdict_follow_from_the_times(void **state)
{
    (void)state;
    json_t *results = mock_results(TWO);
    save(results);
    json_t *report = validation(1, "-t h100" TWO);
    assert_string_equal(string_at(report, "verdict"), "fail");
    assert_true(json_is_true(member(report, "deterministic")));
    assert_near(number_at(entry_named(report, "triad"), "roofline_seconds"), 5e-6 + 12 * 49152 / 3352e9,
                1e-6);

    /* Estimates that are 10% too long and 40% too short. */
    set_number(member(entry_named(results, "triad"), "hot"), "seconds",
               number_at(entry_named(report, "triad"), "estimated_seconds") / 1.1);
    set_number(member(entry_named(results, "strided"), "hot"), "seconds",
               number_at(entry_named(report, "strided"), "estimated_seconds") / 0.6);
    save(results);
    report = validation(0, "-t h100 --repeats 1" TWO);
    assert_string_equal(string_at(report, "verdict"), "pass");
    assert_near(number_at(report, "errors.model.mean"), 0.25, 1e-4);
    assert_near(number_at(report, "errors.model.worst"), 0.4, 1e-4);
    assert_string_equal(string_at(report, "errors.model.worst_kernel"), "strided");
    assert_true(json_is_null(member(report, "deterministic")));

    const struct outcome strict = shell("offgauge validate -t h100 results.json --tolerance 24%%" TWO);
    assert_int_equal(strict.status, 1);
    assert_contains(strict.out, "FAIL: the mean error of 25.0% is above the tolerance of 24%");
    assert_contains(strict.out, "2 of the kernels shrank");

    report = validation(1, "-t h100 --repeats 1");
    assert_string_equal(string_at(report, "verdict"), "incomplete");
    assert_int_equal(count_with_status(report, "missing"), 28);
    assert_true(json_is_null(member(entry_named(report, "dot"), "estimated_seconds")));
}

/* By hand: 2 arrays of 4 Mi floats cross a link of 10 GB/s, one after the other or side by side. */
static void streams_overlap_the_pipelines_copies(void **state)
{
    (void)state;
    json_t *results = mock_results("--quick --only pipeline");
    for (size_t i = 0; i < 3; i++)
        set_number(json_array_get(member(results, "results"), i), "n", 4 << 20);
    save(results);
    json_t *report = validation(1, "-t h100 --only pipeline --repeats 1 --tolerance 0 "
                                   "--set pinned_to_device=10GB/s --set pinned_from_device=10GB/s");
    const double copy_seconds = 4.0 * (4 << 20) / 10e9, copies[] = {2, 1 + 1.0 / 4, 1 + 1.0 / 8};
    for (size_t i = 0; i < 3; i++)
        assert_near(number_at(json_array_get(member(report, "kernels"), i), "estimated_seconds"),
                    copies[i] * copy_seconds, 0.08);
}

static void the_kernels_meet_every_bound_of_the_model(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"triad_cached", "dram"},     {"gather_near", "l2"},    {"filter", "l1"},
        {"series_fp32", "compute"},   {"histogram", "atomics"}, {"recurrence", "latency"},
        {"small_blocks", "dispatch"}, {"triad_tiny", "launch"},
    };
    const char *only = "";
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        only = arena_format(&test_arena, "%s --only %s", only, cases[i][0]);
    shell_ok(MOCK_BENCH " -o results.json%s", only);
    const json_t *report = validation(1, arena_format(&test_arena, "-t h100 --repeats 1%s", only));
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(string_at(entry_named(report, cases[i][0]), "bound"), cases[i][1]);
    report = validation(1, "-t 7900xtx --repeats 1 --only triad_cached");
    assert_string_equal(string_at(entry_named(report, "triad_cached"), "bound"), "llc");
}

static void a_kernel_with_a_wrong_output_is_never_scored(void **state)
{
    (void)state;
    shell("MOCK_FAULT=wrong:k_triad " MOCK_BENCH " --quick -o results.json" TWO);
    const struct outcome outcome = shell("offgauge validate -t h100 results.json --only triad --format csv");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.out, ",triad,,missing,600,,,,,,");
    assert_contains(outcome.err, "no kernel could be scored");
}

/* With no kernel that was measured, nothing is profiled. */
static const char *warning_for(json_t *results, const char *target)
{
    save(results);
    const json_t *warnings =
        member(validation(1, arena_format(&test_arena, "-t %s --only dot", target)), "warnings");
    return json_array_size(warnings) ? json_string_value(json_array_get(warnings, 0)) : "";
}

static void another_board_than_the_targets_is_noticed(void **state)
{
    (void)state;
    json_t *results = mock_results("--only triad"), *device = member(results, "device");
    json_object_set_new(device, "name", json_string("NVIDIA A100-PCIE-40GB"));
    set_number(device, "compute_units", 108);
    set_number(device, "memory_bytes", 42298834944);
    set_number(device, "memory_clock_hertz", 1215e6);
    set_number(device, "memory_bus_bits", 5120);
    assert_string_equal(warning_for(results, "a100-pcie-40gb"), "");
    assert_contains(warning_for(results, "h100"), "it has 108 compute units, not 132");
    assert_contains(warning_for(results, "a100"),
                    "1555 GB/s of memory bandwidth, not 2039. Try --target a100-pcie-40gb");
    assert_contains(warning_for(results, "a100-sxm4-40gb"), "40 GB). Try --target a100-pcie-40gb");
    set_number(device, "compute_units", 42); /* a part of the card */
    assert_contains(warning_for(results, "a100-pcie-40gb"), "'offgauge calibrate'");
}

static void stale_and_damaged_results_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"sed 's/\"sources_hash\": \"./&0/'", "stale", "run it again"},
        {"sed 's/\"version\": 1/\"version\": 2/'", "format version 2", "release"},
        {"sed 's/\"n\": 600/\"n\": 2000000000/'", "never uses", "run offgauge-bench again"},
        {"sed 's/\"seconds\": 0.002/\"seconds\": 0/'", "\"hot\" in result 1 (triad)",
         "run offgauge-bench again"},
        {"sed 's/\"strided\"/\"triad\"/; s/\"m\": 6/\"m\": null/'", "twice", "run offgauge-bench again"},
        {"head -c 900", "not JSON", "copy it again"},
        {"head -c 0", "not a file of offgauge-bench results", "offgauge-bench -o"},
    };
    shell_ok(MOCK_BENCH " --quick -o good.json" TWO);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_refused(shell("%s <good.json >bad.json; offgauge validate -t h100 bad.json", cases[i][0]), 1,
                       cases[i][1], cases[i][2]);
    assert_refused(shell("offgauge validate -t h100 good.json -o ./good.json"), 1, "good.json", "-o");
    assert_refused(shell("offgauge validate -t h100 --save new.json -o ./new.json"), 1, "would replace",
                   "-o");
    assert_refused(shell("offgauge validate -t h100 good.json --only tirad"), 2, "tirad", "'triad'");
    assert_refused(shell("offgauge validate -t h100 good.json --quick"), 2, "--quick", "leave out");
}

static void with_no_gpu_nothing_is_validated(void **state)
{
    (void)state;
    write_text("earlier.json", "kept");
    assert_refused(shell("offgauge validate -t h100 --save earlier.json"), 77, "there is no GPU",
                   "GPU's machine");
    assert_string_equal(read_text("earlier.json"), "kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_and_the_verdict_follow_from_the_times),
        cmocka_unit_test(streams_overlap_the_pipelines_copies),
        cmocka_unit_test(the_kernels_meet_every_bound_of_the_model),
        cmocka_unit_test(a_kernel_with_a_wrong_output_is_never_scored),
        cmocka_unit_test(another_board_than_the_targets_is_noticed),
        cmocka_unit_test(stale_and_damaged_results_are_refused),
        cmocka_unit_test(with_no_gpu_nothing_is_validated),
    };
    return cmocka_run_group_tests(tests, sandbox_without_gpus, sandbox_leave);
}
