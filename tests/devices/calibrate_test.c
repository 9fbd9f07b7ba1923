/* offgauge calibrate, on small files with round figures. */
#include "tests/devices/bench_file.h"
#include "tests/devices/figures.h"

#include <string.h>

#define SAMPLES SOURCE_DIR "/tests/devices/samples/device-survey"
#define CALIBRATE "offgauge calibrate -o gpu.yaml"

static int copy_samples(void **state)
{
    if (sandbox_enter(state))
        return -1;
    write_bench_file("bench.json", 10.8e12);
    return shell("cp '" SAMPLES "'/* .").status;
}

static void reads_each_format_however_it_was_saved(void **state)
{
    (void)state;
    static const struct reading rows[] = {
        {"device_query.txt", "board=Example_Card_50 values.compute_units.value=50 values.clock.value=2e9 "
                             "values.dram_bandwidth.value=480e9 values.memory_size.value=12582912000 "
                             "values.l2_size.value=33554432 values.copy_engines.value=2 "
                             "values.fp64_lanes.value=2 values.max_blocks_per_unit.value=24 "
                             "values.shared_per_unit.value=102400 values.peak_fp32.value=25.6e12"},
        {"bandwidth_test.txt",
         "base=a100-sxm4-40gb values.pinned_to_device.value=20.972e9 values.pageable_from_device.value=9.5e9 "
         "values.dram_read_efficiency=absent warnings=a_cache_of"},
        {"bandwidth_test_csv.txt", "values.pinned_to_device.value=20e9 values.copy_latency.value=3.9e-6"},
        {"clpeak.log", "base=rx7900xtx values.compute_units.value=96 values.dram_read_efficiency.value=0.9 "
                       "values.pageable_to_device.value=12.5e9 inputs.0.figures.multiply_int32=2500.25e9 "
                       "inputs.0.figures.fma_fp64=700.5e9 values.launch_sync=absent"},
        {"clpeak.xml", "base=mi210 values.gemm_fp64.value=30.5e12 inputs.0.figures.launch_synced=12.5e-6 "
                       "warnings=lists_2_devices"},
        {"clpeak.xml --device opencl", "inputs.0.figures.launch_synced=30.5e-6 values.gemm_fp64=absent"},
        {"babelstream.txt", "inputs.0.figures.vector_add=1200e9 inputs.0.figures.vector_copy=1250e9 "
                            "values.dram_read_efficiency.source=measured warnings.0=absent"},
        {"babelstream.csv", "base=mi210 inputs.0.figures.vector_add=1048.58e9"},
        {"pytorch.txt",
         "base=h100-sxm5 values.gemm_tf32.value=350e12 values.gemm_fp32=absent values.gemm_bf16.value=700e12 "
         "values.pageable_to_device.value=11.25e9 inputs.0.figures.vector_add=2900.5e9"},
    };
    expect_resaved_readings(CALIBRATE, SAMPLES, rows, ARRAY_LENGTH(rows));
}

static void the_benchs_probes_set_their_values(void **state)
{
    (void)state;
    expect_figures("bench", shell_json(CALIBRATE " bench.json --format json"),
                   "base=a100-sxm4-40gb warnings.0=absent values.clock.value=1e9 "
                   "values.fp64_latency.value=10 values.gemm_fp16.value=200e12 "
                   "values.gemm_fp16_acc16.value=250e12 values.l1_width.value=100 "
                   "values.l2_read_width.value=4000 values.l2_write_width.value=2000 "
                   "values.l1_latency.value=40 values.l2_latency.value=250 values.dram_latency.value=600 "
                   "values.dram_read_efficiency.value=0.9 "
                   "values.dram_write_efficiency.value=0.8 values.atomic32_cycles.value=2 "
                   "values.dispatch_cycles.value=2 values.launch_period.value=4e-6 "
                   "values.copy_latency.value=8e-6 values.pinned_to_device.value=20e9");
    expect_figures("the file", shell_json("offgauge targets show gpu.yaml --format json"),
                   "name=gpu values.l2_latency.source=measured values.l2_latency.reference=bench.json "
                   "values.dram_bandwidth.source=spec values.peak_fp64.value=9.7e12");
}

static double projected(const char *line, const char *key)
{
    return number_at(
        member(shell_json("offgauge project probes.profile -t gpu.yaml --offload probes.c:%s --format json",
                          line),
               "projections.0.kernels.0"),
        key);
}

/* The steps undo the model's formulae, so this fails if either changes alone. */
static void the_model_gives_back_what_was_measured(void **state)
{
    (void)state;
    write_text("probes.c", "enum { N = 1 << 24, M = 108 << 11 };\n"
                           "double a[N], b[N], c[N];\n"
                           "int main(int count, char **words) {\n"
                           "    for (int step = 0; step < 2; step++) {\n"
                           "        for (int i = 0; i < N; i++)\n"
                           "            a[i] = b[i] + count * c[i];\n"
                           "    }\n"
                           "    for (int i = 0; i < M; i++) {\n"
                           "        double x = a[i], y = x + 1;\n"
                           "        for (int k = 0; k < 512; k++)\n"
                           "            x = x * 0.5 + 1, y = y * 0.5 + 1;\n"
                           "        a[i] = x + y;\n"
                           "    }\n"
                           "    return a[count] != 4;\n"
                           "}\n");
    shell_ok("offgauge-cc probes.c -o probes && offgauge run -o probes.profile -- ./probes");
    static const char *const inputs[] = {"babelstream.txt", "bench.json"};
    for (size_t i = 0; i < ARRAY_LENGTH(inputs); i++) {
        shell_ok(CALIBRATE " %s", inputs[i]);
        assert_near(2 * 24.0 * (1 << 24) / projected("5", "kernel_seconds"), 1200e9, 0.03);
    }
    assert_near(projected("8", "gpu_flops_per_second"), 5e12, 0.05);
}

static void doubtful_figures_get_a_warning(void **state)
{
    (void)state;
    write_bench_file("level.json", 4e12);
    shell_ok("sed 's/1200000.000/1700000.000/' babelstream.txt >fast.txt; sed 's/20.0 GB/4.0 GB/' "
             "bandwidth_test_csv.txt >virtual.txt;"
             "sed 's/700.00/1400.00/' pytorch.txt >sparse.txt; sed 's/\"quick\": false/\"quick\": true/' "
             "bench.json >quick.json;"
             "sed 's/\"gpu\"/\"cpu\"/; s/NVIDIA A100-SXM4-40GB/A processor/' bench.json >cpu.json");
    static const struct reading rows[] = {
        {"level.json", "warnings=out_of_order values.l1_width.value=128 values.l1_width.source=assumed "
                       "values.l2_read_width.reference=unresolved"},
        {"fast.txt", "warnings=above_the_data_sheet's_dram_bandwidth values.dram_bandwidth.source=derived"},
        {"sparse.txt", "warnings=above_the_data_sheet's_matrix_bf16"},
        {"virtual.txt", "warnings=virtual values.pageable_to_device.value=4e9"},
        {"quick.json", "warnings=--quick values.compute_units.value=108 values.fp64_lanes=absent"},
        {"cpu.json --base a100", "board=(a_CPU_device) warnings=mean_nothing"},
        {"virtual.txt bandwidth_test_csv.txt babelstream.txt",
         "values.pinned_to_device.value=20e9 warnings=disagrees values.dram_mix_cost.source=measured"},
        {"babelstream.txt pytorch.txt --base h100", "warnings=taken_to_be_one_device"},
    };
    expect_readings(CALIBRATE, rows, ARRAY_LENGTH(rows));
}

static void another_gpu_does_not_pass_for_its_base(void **state)
{
    (void)state;
    assert_contains(shell_ok(CALIBRATE " device_query.txt --name 'a \"b\": #c'").out,
                    "is not known to be the board");
    const json_t *target = shell_json("offgauge targets show gpu.yaml --format json");
    expect_figures("inherited", target,
                   "values.l2_latency.source=assumed values.matrix_fp16=absent values.board_power=absent "
                   "values.clock.source=spec");
    assert_string_equal(json_string_value(member(target, "name")), "a \"b\": #c");
}

static void bad_input_is_refused_and_loses_nothing(void **state)
{
    (void)state;
    shell_ok("echo kept >gpu.yaml; : >empty; head -3 babelstream.txt >failed.txt; tail -6 babelstream.txt "
             ">cached.txt; head -9 clpeak.xml >cut.xml;"
             "sed 's/2000 MHz/2000/' device_query.txt >unit.txt; sed 's/Card 50/Card 60/' device_query.txt | "
             "cat - device_query.txt >two.txt;"
             "sed 's/CUDA device.*/OpenCL device Intel(R) Xeon(R) Gold/' babelstream.txt >cpu.txt; sed 's/1 "
             "Device/2 Device/' bandwidth_test.txt >sum.txt;"
             "sed '/Using/d; s/00.000 /.000 /' babelstream.txt >unnamed.txt; sed 's/\"sources_hash\": "
             "\"/&0/' bench.json >stale.json; head -c 5000000 /dev/zero >large");
    static const struct reading failures[] = {
        {"empty", "the file is empty"},
        {"large", "limit"},
        {"gpu.yaml", "gpu.yaml"},
        {"failed.txt", "no result"},
        {"cached.txt", "no usable result"},
        {"cut.xml", "damaged"},
        {"unit.txt", "unit.txt:5: error: expected a number and its unit"},
        {"two.txt", "0: Example Card 60; 1: Example Card 50"},
        {"two.txt --device 2", "none of the devices"},
        {"cpu.txt --base a100", "ran on a CPU"},
        {"sum.txt", "several devices"},
        {"unnamed.txt", "names no device"},
        {"unnamed.txt --base a100", "most likely ran on a CPU"},
        {"stale.json", "stale.json"},
        {"babelstream.txt pytorch.txt", "calibrate each device apart"},
    };
    expect_refusals(CALIBRATE, 1, failures, ARRAY_LENGTH(failures));
    expect_refusals("offgauge calibrate", 2, &(struct reading){"pytorch.txt", "-o needs a file"}, 1);
    assert_string_equal(read_text("gpu.yaml"), "kept\n");
    expect_figures("chosen", shell_json(CALIBRATE " two.txt --device 1 --format json"), "board=Card_50");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_format_however_it_was_saved),
        cmocka_unit_test(the_benchs_probes_set_their_values),
        cmocka_unit_test(the_model_gives_back_what_was_measured),
        cmocka_unit_test(doubtful_figures_get_a_warning),
        cmocka_unit_test(another_gpu_does_not_pass_for_its_base),
        cmocka_unit_test(bad_input_is_refused_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, copy_samples, sandbox_leave);
}
