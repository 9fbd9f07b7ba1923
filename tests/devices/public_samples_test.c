/* Other people's output of each tool, from ../shared/formats, which is no part of the project. The expected
 * figures were read from the files, or added up with another program. */
#include "tests/devices/figures.h"

#include <stdio.h>
#include <unistd.h>

#define FORMATS SOURCE_DIR "/../shared/formats"
#define CALIBRATE "offgauge calibrate -o gpu.yaml"
#define STENCIL "kernels.0.name=stencil2d kernels.0.launches=258 kernels.0.seconds=1.42766144"
#define BROADCAST "kernels.broadcast_kernel.seconds=0.013935631 copies.0=absent"
#define KERNELS(count, seconds) \
    "devices.0.engines.1.count=" #count " devices.0.engines.1.busy_seconds=" #seconds

enum { SKIPPED = 77 };

static const struct reading runs[] = {
    {"nsys/2023.1_cuda_gpu_trace_v100.csv", BROADCAST " measured_on=v100-sxm2"},
    {"nsys/2023.1_gpukernsum_a40.csv", STENCIL},
    {"nsys/2023.1_gputrace_a40.csv", STENCIL " devices.0.engines.0.busy_seconds=0.076743436"},
    {"nsys/2025.3_cuda_gpu_kern_sum_a40.csv", STENCIL},
    {"nsys/2025.3_cuda_gpu_kern_sum_usec_h100.csv", KERNELS(3442, 0.044829522)},
    {"nsys/2025.3_cuda_gpu_mem_time_sum_a40.csv",
     "copies.0.seconds=0.083487845 copies.0.engine=copy-out kernels.0=absent"},
    {"nsys/2025.3_cuda_gpu_trace_a40.csv", STENCIL " devices.0.engines.2.bytes=1073742000"},
    {"nsys/2025.3_default_table.txt", STENCIL},
    {"nsys/2025.3_stdout_two_reports.txt", "kernels.0.seconds=1.427897654 copies.0.seconds=21.196132396"},
    {"nsys-sqlite/2023.1_schema3.1_v100_no_memcpy.sqlite", BROADCAST},
    {"nsys-sqlite/2025.3_a40.sqlite", STENCIL " devices.0.engines.0.bytes=1073741824"},
    {"nsys-sqlite/2026.2_schema3.25_h100.sqlite",
     "devices.0.engines.1.count=103 devices.1.engines.1.count=97"},
    {"ncu/2020_resaved_with_bom_v100.csv", KERNELS(7, 1487680e-9)},
    {"ncu/2025.3_details_a40.csv", KERNELS(4, 6.56e-3)},
    {"ncu/2025.3_raw_a40.csv", KERNELS(4, 6.552832e-3)},
    {"ncu/2025.3_raw_base_units_a40.csv", KERNELS(4, 6.552832e-3)},
    {"ncu/details_with_prof_lines_cc10.txt", KERNELS(1, 406240e-9)},
    {"rocprof/rocprof-compute_timestamps.csv", KERNELS(3, 52320e-9)},
    {"rocprof/v1_results.csv", KERNELS(37, 8444747e-9)},
    {"rocprof/v1_results.stats.csv", KERNELS(37, 8444747e-9)},
    {"rocprof/v3_counter_collection.csv", KERNELS(8, 61975e-9)},
    {"rocprof/v3_kernel_trace.csv --kernel addition", "kernels.0.launches=4 kernels.0.threads=1048576"},
    {"rocprof/v3_kernel_trace_2024-07.csv", KERNELS(1, 66760e-9)},
    {"rocprof/v3_memory_copy_trace.csv", "devices.0.engines.0.busy_seconds=563880e-9 copies.0.bytes=null"},
    {"papi/7.0.1_a_rank_000000.json", "kernels.0.launches=20 kernels.0.seconds=0.890804529"},
    {"papi/7.0.1_b_rank_000000.json", "kernels.0.launches=1 kernels.0.seconds=0.206997569"},
};

static const struct reading runs_without_result[] = {
    {"nsys/2025.3_cuda_gpu_mem_size_sum_a40.csv", "no result"},
    {"ncu/summary_thousands_separators_a100.csv", "no result"},
    {"nsys-sqlite/2023.1_schema3.1_v100_no_memcpy_columns.csv", "no table of GPU kernels"},
    {"nsys-sqlite/2025.3_a40_columns.csv", "no table of GPU kernels"},
    {"nsys-sqlite/2026.2_schema3.25_h100_columns.csv", "no table of GPU kernels"},
};

static const struct reading surveys[] = {
    {"deviceQuery/cuda12.2_two_gpus.txt --device 0",
     "values.compute_units.value=40 values.dram_bandwidth.value=448.064e9 "
     "values.max_threads_per_unit.value=1024"},
    {"deviceQuery/cuda12.2_two_gpus.txt --device 1050",
     "values.compute_units.value=5 values.memory_size.value=2089025536 values.fp64_lanes.value=4"},
    {"deviceQuery/cuda12.8_rtx3070_laptop.txt",
     "values.clock.value=1290e6 values.dram_bandwidth.value=384.064e9 values.fp32_lanes.value=128"},
    {"bandwidthTest/h100_nvl_quick_confidential_vm.txt",
     "base=h100-nvl values.pinned_to_device.value=4.4e9 warnings=confidential "
     "values.dram_read_efficiency=absent"},
    {"bandwidthTest/v100_shmoo_csv_h2d.txt", "base=v100-pcie values.pinned_to_device.value=12.4e9"},
    {"bandwidthTest/v100_shmoo_csv_d2h.txt", "values.pinned_from_device.value=13.1e9"},
    {"bandwidthTest/v100_shmoo_csv_d2d.txt", "inputs.0.figures.device_to_device=762.8e9"},
    {"clpeak/a100_sxm4_40gb_multi.log",
     "base=a100-sxm4-40gb inputs.0.figures.read_bandwidth=1464.44e9 inputs.0.figures.fma_fp32=19386.64e9 "
     "values.pageable_to_device.value=14.54e9 warnings=4_devices"},
    {"clpeak/hd530_2020.log", "base=gen9-gt2 values.clock.value=950e6 inputs.0.figures.fma_fp64=82.26e9 "
                              "inputs.0.figures.multiply_int32=54.6e9"},
    {"clpeak/uhd620_2019.log",
     "base=gen9-gt2 values.compute_units.value=3 inputs.0.figures.read_bandwidth=29.73e9"},
    {"clpeak/mi250x_multi.log",
     "base=mi250x inputs.0.figures.fma_fp32=39938.1e9 values.fp32_lanes.reference=scalar"},
    {"clpeak/mi300x_v2.0.12.xml",
     "base=mi300x values.gemm_fp16.value=826.1176e12 values.pinned_to_device.value=55.048e9"},
    {"babelstream/v3.4_a100_cuda_four_runs.txt",
     "base=a100-sxm4-40gb inputs.0.figures.vector_add=1398.669922e9 "
     "inputs.0.figures.vector_copy=1383.279373e9"},
    {"babelstream/v4.0_a100_cuda.txt", "inputs.0.figures.vector_add=1398.55219e9"},
    {"babelstream/v3.4_irispro580_ocl.txt --base gen9-gt4e", "inputs.0.figures.vector_add=27.323102e9"},
    {"babelstream/v3.4_cpu.csv --base gen9", "inputs.0.figures.vector_add=40.459e9 warnings=names_no_device"},
    {"babelstream/v5.0_cpu.csv --base gen9", "inputs.0.figures.vector_add=39.6852e9"},
    {"babelstream/v5.0_cpu.txt --base gen9", "inputs.0.figures.vector_add=40.155133e9"},
    {"pytorch/example.txt", "base=rx7900xtx values.gemm_fp32.value=25e12 values.gemm_fp16.value=95e12 "
                            "values.pageable_from_device.value=24e9 inputs.0.figures.vector_add=780e9"},
};

static const struct reading surveys_without_result[] = {
    {"babelstream/v3.4_irispro580_failed_run.txt", "no result"},
    {"babelstream/v3.4_cpu.csv", "no result for a GPU"},
    {"babelstream/v5.0_cpu.txt --base a100", "no usable result"},
    {"deviceQuery/cuda12.2_two_gpus.txt", "--device"},
};

static void runs_give_their_figures_or_say_that_they_have_none(void **state)
{
    (void)state;
    expect_resaved_readings("offgauge import", FORMATS, runs, ARRAY_LENGTH(runs));
    expect_refusals("cd '" FORMATS "' && offgauge import", 1, runs_without_result,
                    ARRAY_LENGTH(runs_without_result));
}

static void surveys_give_their_figures_or_say_that_they_have_none(void **state)
{
    (void)state;
    expect_resaved_readings(CALIBRATE, FORMATS, surveys, ARRAY_LENGTH(surveys));
    expect_refusals("here=$PWD; cd '" FORMATS "' && offgauge calibrate -o \"$here/none.yaml\"", 1,
                    surveys_without_result, ARRAY_LENGTH(surveys_without_result));
}

int main(void)
{
    if (access(FORMATS, R_OK) != 0) {
        puts("skipped: there is no folder ../shared/formats of other people's samples");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_give_their_figures_or_say_that_they_have_none),
        cmocka_unit_test(surveys_give_their_figures_or_say_that_they_have_none),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
