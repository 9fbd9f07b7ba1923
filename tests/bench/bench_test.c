/* What all of offgauge-bench's back ends share, on a stand-in for one; and the file that it writes. */
#include "tests/bench/results.h"
#include "validate/bench/sampling.h"
#include "validate/score/bench_results.h"

#include <math.h>

#define THREE " --quick --only triad --only strided --only transpose"

/* Its first run is slow; later ones take `seconds`, and every other one `swing` of that more. */
struct made_up {
    double seconds, swing, total;
    int calls, largest_batch;
};

static bool run_made_up(void *context, int count, double *seconds)
{
    struct made_up *work = context;
    *seconds = work->calls == 0 ? 10 : count * work->seconds * (1 + work->calls % 2 * work->swing);
    work->total += work->calls++ ? *seconds : 0;
    work->largest_batch = count;
    return true;
}

static void sampling_warms_up_and_repeats_until_stable(void **state)
{
    (void)state;
    struct made_up steady = {.seconds = 1e-5}, noisy = {.seconds = 1e-2, .swing = 0.2};
    struct bench_timing timing;
    assert_true(sample(&hot_sampling, run_made_up, &steady, &timing));
    assert_near(timing.seconds, 1e-5, 1e-9);
    assert_int_equal(timing.samples, 10);
    assert_int_equal(steady.largest_batch, 512); /* the first power of two that lasts 5 ms */
    assert_true(steady.total > 0.15 + 10 * 5e-3 && timing.spread < 1e-9);

    assert_true(sample(&hot_sampling, run_made_up, &noisy, &timing));
    assert_in_range(timing.samples, 36, 37); /* 0.4 s */
    assert_near(timing.spread, 0.1 / 1.1, 0.03);
    assert_near(timing.fastest_seconds, 1e-2, 1e-9);
}

static void a_run_records_the_device_and_what_it_cannot_do(void **state)
{
    (void)state;
    const struct outcome outcome = shell_ok(MOCK_BENCH " --quick -o all.json");
    assert_contains(outcome.err, "  1/79 triad");
    assert_contains(outcome.out, "72 of 79 measured and checked");
    json_t *run = shell_json("cat all.json");
    assert_true(json_is_true(member(run, "complete")) && json_is_true(member(run, "quick")));
    assert_string_equal(string_at(run, "device.name"), "Mock \"GPU\" \xc2\xb5");
    assert_true(json_is_null(member(run, "device.clock_hertz")));
    assert_contains(shell_ok("offgauge-bench --version").out, string_at(run, "sources_hash"));
    assert_contains(string_at(entry_named(run, "fma_fp16"), "note"), "no fp16");
    assert_true(json_is_null(member(entry_named(run, "fma_fp16"), "hot")));
    assert_contains(shell_ok(MOCK_BENCH " --quick --only vector_add --format csv").out,
                    "\nvector_add,probe,ok,byte,28800,28800,,0.002,0,,\n");
}

static void a_kernel_that_goes_wrong_gets_no_time_and_the_rest_go_on(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"wrong", "wrong", "element 599 of its output"}, {"idle", "wrong", "element 0 of its output is 0"},
        {"error", "failed", "the mock refused it"},      {"crash", "failed", "signal 9"},
        {"hang", "failed", "stopped after 2 s"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const struct outcome outcome = shell("MOCK_FAULT=%s:k_strided " MOCK_BENCH THREE " --timeout %d",
                                             cases[i][0], i + 1 < ARRAY_LENGTH(cases) ? 60 : 2);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.out, cases[i][2]);
        json_t *run = shell_json("cat bench-results.json");
        assert_string_equal(string_at(entry_named(run, "strided"), "status"), cases[i][1]);
        assert_true(json_is_null(member(entry_named(run, "strided"), "hot")));
        assert_int_equal(count_with_status(run, "ok"), 2);
    }
    assert_contains(shell("MOCK_FAULT=wrong:k_series_fp32 " MOCK_BENCH " --quick --only pipeline").out,
                    "3 wrong");
}

static void a_run_that_is_cut_short_keeps_what_it_finished(void **state)
{
    (void)state;
    shell("mkdir cut; MOCK_FAULT=hang:k_strided " MOCK_BENCH THREE " -o cut/short.json & "
          "while kill -0 $! && [ ! -e cut/short.json ]; do sleep 0.02; done; kill $!; wait");
    assert_string_equal(shell_ok("ls cut").out, "short.json\n");
    json_t *run = shell_json("cat cut/short.json");
    assert_true(json_is_false(member(run, "complete")));
    assert_string_equal(string_at(entry_named(run, "triad"), "status"), "ok");
    assert_int_equal(count_with_status(run, "not-run"), 2);
}

static void sizes_shrink_to_fit_and_a_sweep_stops(void **state)
{
    (void)state;
    json_t *run = shell_json(
        MOCK_BENCH " --memory 1MiB --only triad --only stencil_2d --only load_latency --format json");
    assert_near(number_at(entry_named(run, "triad"), "n"), 48 << 10, 0); /* 12 bytes each */
    assert_near(number_at(entry_named(run, "stencil_2d"), "n"), 218, 0); /* 7000 / 32 */
    assert_int_equal(count_with_status(run, "skipped"), 10);             /* 1 to 512 MiB */
}

static void wrong_usage_is_refused_before_any_work(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--memory 12", "1MiB or more"},       {"--timeout nan", "number of seconds"},
        {"--format xml", "text, json or csv"}, {"--only nothing", "matches no"},
        {"results.json", "comes after -o"},    {"--fast", "not an option"},
        {"--list --quick", "no other option"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_refused(shell(MOCK_BENCH " %s", cases[i][0]), 2, cases[i][1], "--help");
    assert_refused(shell(MOCK_BENCH " -o missing/results.json"), 1, "cannot write the results", "-o");
}

/* Never refresh this file: every release must read it. */
static void a_file_of_version_1_stays_readable(void **state)
{
    (void)state;
    static const char path[] = SOURCE_DIR "/tests/bench/results-v1.json";
    struct bytes contents;
    struct bench_results file;
    struct error error;
    assert_true(file_read(&test_arena, path, BENCH_FILE_LIMIT, &contents, &error));
    assert_true(bench_results_parse(&test_arena, path, contents, &file, &error));
    assert_true(file.quick);
    assert_string_equal(file.device.type, "cpu");
    assert_true(isnan(file.device.l2_bytes));
    assert_int_equal(file.results.count, 7);
    const struct bench_result *triad = &file.results.items[0], *pipeline = &file.results.items[3];
    assert_true(triad->kind == BENCH_KERNEL && triad->status == BENCH_OK && triad->sizes.n == 600);
    assert_near(triad->hot.seconds, 3.681e-06, 0);
    assert_near(triad->cold.seconds, 3.47e-06, 0);
    assert_true(pipeline->streams == 8 && isnan(pipeline->cold.seconds));
    assert_near(file.results.items[4].work, 600 * 128, 0);
    assert_int_equal(file.results.items[6].status, BENCH_SKIPPED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_warms_up_and_repeats_until_stable),
        cmocka_unit_test(a_run_records_the_device_and_what_it_cannot_do),
        cmocka_unit_test(a_kernel_that_goes_wrong_gets_no_time_and_the_rest_go_on),
        cmocka_unit_test(a_run_that_is_cut_short_keeps_what_it_finished),
        cmocka_unit_test(sizes_shrink_to_fit_and_a_sweep_stops),
        cmocka_unit_test(wrong_usage_is_refused_before_any_work),
        cmocka_unit_test(a_file_of_version_1_stays_readable),
    };
    return cmocka_run_group_tests(tests, sandbox_without_gpus, sandbox_leave);
}
