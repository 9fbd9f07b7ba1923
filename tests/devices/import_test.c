/* offgauge import, on small files whose figures can be added up by eye. */
#include "tests/devices/figures.h"

#include <string.h>

#define SAMPLES SOURCE_DIR "/tests/devices/samples/gpu-trace"

static int copy_samples(void **state)
{
    return sandbox_enter(state) || shell("cp '" SAMPLES "'/* .").status;
}

static void reads_each_format_however_it_was_saved(void **state)
{
    (void)state;
    static const struct reading rows[] = {
        {"nsys_trace.csv",
         "kernels.0.name=scale_kernel kernels.0.launches=2 kernels.0.seconds=6e-3 kernels.0.threads=1048576 "
         "kernels.shift.line=8 copies.0.bytes=40e6 copies.0.host_memory=pinned measured_on=a100-sxm4-40gb"},
        {"nsys_old_summary.csv",
         "kernels.sweep.launches=3 kernels.sweep.seconds=1500.5e-6 kernels.fold.launches=10 kernels.2=absent "
         "devices.0.span_seconds=null devices.0.engines.0.busy_seconds=null"},
        {"nsys_table.txt", "kernels.sweep.launches=1250 kernels.sweep.seconds=2.5e-3 kernels.1=absent"},
        {"nsys.sqlite",
         "kernels.sweep.launches=2 kernels.sweep.seconds=6e-6 kernels.sweep.threads=16384 "
         "copies.0.bytes=4096 devices.0.span_seconds=6e-6 devices.1.span_seconds=2e-6 warnings=2_GPUs"},
        {"nsys.sqlite --device 1", "kernels.sweep.seconds=2e-6 copies.0=absent"},
        {"ncu_raw.csv", "kernels.stream.seconds=2.5e-3 kernels.stream.dram_bytes=3.5e9 "
                        "kernels.series.share_of_peak.fp64=0.95 kernels.series.l2_bytes=null"},
        {"ncu_details.csv",
         "kernels.sweep.launches=2 kernels.sweep.seconds=1750.5e-6 kernels.sweep.share_of_peak.dram=null"},
        {"rocprof_v1.csv", "kernels.sweep.seconds=4e-6 kernels.sweep.dram_bytes=4096000 "
                           "kernels.sweep.threads=65536 kernels.1=absent "
                           "copies.0.engine=device-copy"},
        {"rocprof_v3.csv", "kernels.sweep.launches=2 kernels.sweep.seconds=7e-9 "
                           "kernels.sweep.dram_bytes=8192 devices.0.span_seconds=14e-9"},
        {"imported-v1.json",
         "kernels.stream.seconds=2.5e-3 kernels.series.share_of_peak.fp64=0.95 measured_on=a100-sxm4-40gb"},
        {"papi.json", "processor=cpu kernels.sweep.launches=2 kernels.sweep.seconds=5e-3"},
    };
    expect_resaved_readings("offgauge import", SAMPLES, rows, ARRAY_LENGTH(rows));
}

/* In ms: copies in at 1-2 and 2-3, kernels at 2-5, 4-7 and 8-9, and a copy out at 10-11. */
static void engines_count_overlap_once_and_follow_filters(void **state)
{
    (void)state;
    static const struct reading rows[] = {
        {"",
         "devices.0.engines.0.busy_seconds=2e-3 devices.0.engines.1.busy_seconds=6e-3 "
         "devices.0.engines.1.span_seconds=7e-3 devices.0.span_seconds=10e-3 devices.0.busiest_engine=kernel "
         "devices.0.achieved=0.6 devices.0.idle_seconds=2e-3 devices.0.engines.3.busy_seconds=0"},
        {"--engine copy-in,kernel",
         "devices.0.span_seconds=8e-3 devices.0.achieved=0.75 devices.0.engines.2.busy_seconds=null"},
        {"--engine kernel --exclude-kernel shift", "devices.0.span_seconds=5e-3 devices.0.achieved=1"},
        {"--kernel '*shift*'",
         "kernels.1=absent devices.0.busiest_engine=copy-in devices.0.pipeline_bound_seconds=2e-3"},
    };
    expect_readings("offgauge import nsys_trace.csv", rows, ARRAY_LENGTH(rows));
    assert_contains(shell_ok("offgauge import nsys_trace.csv").out, "achieves 60% of that bound");
    assert_contains(shell_ok("offgauge import nsys_trace.csv --format csv").out,
                    "gpu,kernel,scale_kernel,,2,,0.006,");
}

static double speedup(const char *file, const char *change, const char *activity)
{
    const json_t *report =
        shell_json("offgauge import %s --target a100-sxm4-40gb --set %s --format json", file, change);
    const json_t *row = member(member(report, "projections.0"), activity);
    return number_at(row, "measured_seconds") / number_at(row, "projected_seconds");
}

static void another_gpu_speeds_up_only_what_binds(void **state)
{
    (void)state;
    static const struct {
        const char *file, *change, *activity;
        double speedup;
    } cases[] = {
        {"nsys_trace.csv", "dram_bandwidth=x1", "kernels.0", 1},
        {"nsys_trace.csv", "dram_bandwidth=x2", "kernels.0", 2},
        {"nsys_trace.csv", "dram_bandwidth=x2", "kernels.shift", 1}, /* one warp waits for latencies */
        {"nsys_trace.csv", "clock=x2", "kernels.shift", 2},
        {"nsys_trace.csv --assume-bound fp64", "dram_bandwidth=x2", "kernels.0", 1},
        {"nsys_trace.csv --assume-bound fp64", "fp64_lanes=x0.5", "kernels.0", 0.5},
        {"nsys_trace.csv", "pinned_to_device=x0.5", "copies.0", 0.5},
        {"nsys_trace.csv", "pageable_to_device=x0.5", "copies.0", 1},
        {"ncu_raw.csv", "dram_bandwidth=x2", "kernels.stream", 2},
        {"ncu_raw.csv", "dram_bandwidth=x2", "kernels.series", 1},
        {"ncu_raw.csv", "fp64_lanes=x2", "kernels.series", 2},
        {"ncu_raw.csv", "fp64_lanes=x0.01", "kernels.stream",
         0.18}, /* 5% becomes 500%, against memory's 90% */
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_near(speedup(cases[i].file, cases[i].change, cases[i].activity), cases[i].speedup, 0.01);
    static const struct reading rows[] = {
        {"rocprof_v1.csv --measured-on mi210",
         "projections.0.kernels.0.basis=counters projections.0.kernels.0.bound=dram"},
        {"nsys_trace.csv", "projections.0.kernels.0.basis=assumed warnings=assumed_to_be_bound"},
        {"ncu_raw.csv",
         "projections.0.kernels.series.basis=counters projections.0.kernels.series.bound=fp64"},
    };
    expect_readings("offgauge import --target h100", rows, ARRAY_LENGTH(rows));
}

static void an_imported_file_projects_as_its_source_does(void **state)
{
    (void)state;
    const json_t *direct = shell_json("offgauge import ncu_raw.csv -t h100 -o gpu.profile --format json");
    const json_t *later = shell_json("offgauge project gpu.profile -t h100 --format json");
    assert_true(number_at(direct, "projections.0.program.speedup") > 1);
    assert_true(json_equal(member(direct, "projections"), member(later, "projections")));
    shell_ok("offgauge import papi.json -o cpu.profile");
    expect_figures("PAPI", shell_json("offgauge loops cpu.profile --format json"),
                   "loops.0.region=sweep loops.0.calls=2 loops.0.fp64_flops=2000");
}

static void a_port_is_checked_by_name_line_or_option(void **state)
{
    (void)state;
    write_text("app.c", "double a[1 << 16];\n"
                        "void scale(double *x) {\n"
                        "    for (int i = 0; i < 1 << 16; i++)\n"
                        "        x[i] *= 2;\n"
                        "}\n"
                        "void shift(double *x) {\n"
                        "\n\n"
                        "    for (int i = 0; i < 1 << 15; i++)\n"
                        "        x[i] += 1;\n"
                        "}\n"
                        "int main(void) { scale(a); scale(a); shift(a); return a[0] != 1; }\n");
    shell_ok("offgauge-cc app.c -o app && offgauge run -o app.profile -- ./app");
    const json_t *check =
        member(shell_json("offgauge import nsys_trace.csv --profile app.profile --format json"), "check");
    expect_figures("by name and line", check,
                   "matched=2 kernels.0.matched_by=name kernels.0.loop.line=3 kernels.shift.matched_by=line "
                   "kernels.shift.loop.line=9 kernels.0.measured_seconds_per_launch=3e-3");
    const json_t *projection =
        shell_json("offgauge project app.profile -t a100-sxm4-40gb --offload app.c:3,block=64 --format json");
    check = member(shell_json("offgauge import nsys_old_summary.csv --profile app.profile -t "
                              "a100-sxm4-40gb --match fold=app.c:3,block=64 --format json"),
                   "check");
    expect_figures("by option", check, "matched=1 kernels.fold.matched_by=option kernels.sweep.error=null");
    assert_near(number_at(check, "kernels.fold.error") + 1,
                number_at(projection, "projections.0.kernels.0.kernel_seconds") / 2 / 50e-6, 1e-6);
    assert_contains(shell("offgauge import nsys_old_summary.csv --profile app.profile -t a100").err,
                    "no kernel was matched");
}

static void bad_input_is_refused_and_loses_nothing(void **state)
{
    (void)state;
    shell_ok("echo kept >out; : >empty; head -1 nsys_trace.csv >heading.csv; head -c 385 nsys_trace.csv "
             ">cut.csv; head -c 1000 nsys.sqlite >cut.sqlite;"
             "sed s/,3000000,3,/,soon,3,/ nsys_trace.csv >word.csv; sed 's/9100000000000001/9.1E+15/' "
             "rocprof_v3.csv >rounded.csv;"
             "grep -v Duration ncu_details.csv >untimed.csv; cat nsys_trace.csv nsys_trace.csv >twice.csv");
    static const struct reading failures[] =
        {
            {"empty", "the file is empty"},
            {"heading.csv", "no result"},
            {"untimed.csv", "counters but no times"},
            {"cut.csv", "cut.csv:4: error"},
            {"cut.sqlite", "cannot read this database"},
            {"word.csv", "word.csv:4: error: 'soon' under 'Duration (ns)'"},
            {"rounded.csv", "have been rounded"},
            {"twice.csv", "--run N"},
            {"nsys_trace.csv --kernel sacle", "matches no kernel"},
            {"nsys_old_summary.csv -t h100", "--measured-on"},
            {"nsys_trace.csv -o nsys_trace.csv", "nsys_trace.csv"},
        },
                                misuses[] = {{"nsys_trace.csv --engine copy", "the choices are"},
                                             {"nsys_trace.csv --match a=b.c:1", "needs --profile"}};
    expect_refusals("offgauge import -o out", 1, failures, ARRAY_LENGTH(failures));
    expect_refusals("offgauge import -o out", 2, misuses, ARRAY_LENGTH(misuses));
    assert_string_equal(read_text("out"), "kept\n");
    assert_string_equal(read_text("nsys_trace.csv"), read_text(SAMPLES "/nsys_trace.csv"));
    expect_figures("second run", shell_json("offgauge import twice.csv --run 2 --format json"),
                   "kernels.0.launches=2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_format_however_it_was_saved),
        cmocka_unit_test(engines_count_overlap_once_and_follow_filters),
        cmocka_unit_test(another_gpu_speeds_up_only_what_binds),
        cmocka_unit_test(an_imported_file_projects_as_its_source_does),
        cmocka_unit_test(a_port_is_checked_by_name_line_or_option),
        cmocka_unit_test(bad_input_is_refused_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, copy_samples, sandbox_leave);
}
