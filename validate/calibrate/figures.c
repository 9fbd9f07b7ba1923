#include "validate/calibrate/survey.h"

#include <math.h>

const struct figure_kind figure_kinds[FIGURE_COUNT] = {
    [FIGURE_UNITS] = {"compute_units", QUANTITY_NUMBER, NULL},
    [FIGURE_TOP_CLOCK] = {"highest_clock", QUANTITY_HERTZ, NULL},
    [FIGURE_FP32_LANES] = {"fp32_lanes", QUANTITY_NUMBER, NULL},
    [FIGURE_WARP_WIDTH] = {"warp_width", QUANTITY_NUMBER, NULL},
    [FIGURE_UNIT_THREADS] = {"max_threads_per_unit", QUANTITY_NUMBER, NULL},
    [FIGURE_BLOCK_THREADS] = {"max_threads_per_block", QUANTITY_NUMBER, NULL},
    [FIGURE_UNIT_BLOCKS] = {"max_blocks_per_unit", QUANTITY_NUMBER, NULL},
    [FIGURE_UNIT_REGISTERS] = {"registers_per_unit", QUANTITY_NUMBER, NULL},
    [FIGURE_UNIT_SHARED] = {"shared_per_unit", QUANTITY_BYTES, NULL},
    [FIGURE_L2_SIZE] = {"l2_size", QUANTITY_BYTES, NULL},
    [FIGURE_MEMORY_SIZE] = {"memory_size", QUANTITY_BYTES, NULL},
    [FIGURE_MEMORY_CLOCK] = {"memory_clock", QUANTITY_HERTZ, NULL},
    [FIGURE_BUS_BITS] = {"memory_bus_bits", QUANTITY_NUMBER, NULL},
    [FIGURE_COPY_ENGINES] = {"copy_engines", QUANTITY_NUMBER, NULL},
    [FIGURE_INTEGRATED] = {"integrated", QUANTITY_NUMBER, NULL},
    [FIGURE_CONCURRENT] = {"concurrent_kernels", QUANTITY_NUMBER, NULL},
    [FIGURE_COOPERATIVE] = {"cooperative_launch", QUANTITY_NUMBER, NULL},
    [FIGURE_CLOCK] = {"clock", QUANTITY_HERTZ, NULL},
    [FIGURE_FP16] = {"fma_fp16", QUANTITY_FLOPS_PER_SECOND, "fma_fp16"},
    [FIGURE_FP32] = {"fma_fp32", QUANTITY_FLOPS_PER_SECOND, "fma_fp32"},
    [FIGURE_FP32_SCALAR] = {"fma_fp32_scalar", QUANTITY_FLOPS_PER_SECOND, NULL},
    [FIGURE_FP64] = {"fma_fp64", QUANTITY_FLOPS_PER_SECOND, "fma_fp64"},
    [FIGURE_INT] = {"logic_int32", QUANTITY_NUMBER, "logic_int32"},
    [FIGURE_INT_MULTIPLY] = {"multiply_int32", QUANTITY_NUMBER, "multiply_int32"},
    [FIGURE_SPECIAL] = {"rsqrt_fp32", QUANTITY_NUMBER, "rsqrt_fp32"},
    [FIGURE_CONVERT64] = {"convert_fp64", QUANTITY_NUMBER, "convert_fp64"},
    [FIGURE_FP32_LATENCY] = {"fma_fp32_latency", QUANTITY_SECONDS, "fma_fp32_latency"},
    [FIGURE_FP64_LATENCY] = {"fma_fp64_latency", QUANTITY_SECONDS, "fma_fp64_latency"},
    [FIGURE_DIVIDE_LATENCY] = {"divide_fp32_latency", QUANTITY_SECONDS, "divide_fp32_latency"},
    [FIGURE_SQRT_LATENCY] = {"sqrt_fp32_latency", QUANTITY_SECONDS, "sqrt_fp32_latency"},
    [FIGURE_GEMM_FP64] = {"gemm_fp64", QUANTITY_FLOPS_PER_SECOND, "gemm_fp64"},
    [FIGURE_GEMM_FP32] = {"gemm_fp32", QUANTITY_FLOPS_PER_SECOND, "gemm_fp32"},
    [FIGURE_GEMM_TF32] = {"gemm_tf32", QUANTITY_FLOPS_PER_SECOND, "gemm_tf32"},
    [FIGURE_GEMM_FP32_OR_TF32] = {"gemm_fp32_or_tf32", QUANTITY_FLOPS_PER_SECOND, NULL},
    [FIGURE_GEMM_FP16] = {"gemm_fp16", QUANTITY_FLOPS_PER_SECOND, "gemm_fp16_fp32"},
    [FIGURE_GEMM_FP16_ACC16] = {"gemm_fp16_acc16", QUANTITY_FLOPS_PER_SECOND, "gemm_fp16"},
    [FIGURE_GEMM_BF16] = {"gemm_bf16", QUANTITY_FLOPS_PER_SECOND, "gemm_bf16"},
    [FIGURE_L1_READ] = {"l1_read_bandwidth", QUANTITY_BYTES_PER_SECOND, "l1_read_bandwidth"},
    [FIGURE_READ] = {"read_bandwidth", QUANTITY_BYTES_PER_SECOND, "read_bandwidth"},
    [FIGURE_WRITE] = {"write_bandwidth", QUANTITY_BYTES_PER_SECOND, "write_bandwidth"},
    [FIGURE_ADD] = {"vector_add", QUANTITY_BYTES_PER_SECOND, "vector_add"},
    [FIGURE_COPY] = {"vector_copy", QUANTITY_BYTES_PER_SECOND, "vector_copy"},
    [FIGURE_DRIVER_COPY] = {"device_to_device", QUANTITY_BYTES_PER_SECOND, NULL},
    [FIGURE_LOAD_LATENCY] = {"load_latency", QUANTITY_SECONDS, "load_latency"},
    [FIGURE_ATOMIC32] = {"atomic_int32", QUANTITY_NUMBER, "atomic_int32"},
    [FIGURE_ATOMIC64] = {"atomic_int64", QUANTITY_NUMBER, "atomic_int64"},
    [FIGURE_ATOMIC_SAME] = {"atomic_same_address", QUANTITY_SECONDS, "atomic_same_address"},
    [FIGURE_DISPATCH] = {"block_dispatch", QUANTITY_SECONDS, "block_dispatch"},
    [FIGURE_LAUNCH_QUEUED] = {"launch_queued", QUANTITY_SECONDS, "launch_queued"},
    [FIGURE_LAUNCH_BACKLOG] = {"launch_backlog", QUANTITY_SECONDS, "launch_backlog"},
    [FIGURE_LAUNCH_SYNCED] = {"launch_synced", QUANTITY_SECONDS, "launch_synced"},
    [FIGURE_STARTUP] = {"startup_time", QUANTITY_SECONDS, NULL},
    [FIGURE_PINNED_IN] = {"pinned_to_device", QUANTITY_BYTES_PER_SECOND, "pinned_to_device"},
    [FIGURE_PINNED_OUT] = {"pinned_from_device", QUANTITY_BYTES_PER_SECOND, "pinned_from_device"},
    [FIGURE_PAGEABLE_IN] = {"pageable_to_device", QUANTITY_BYTES_PER_SECOND, "pageable_to_device"},
    [FIGURE_PAGEABLE_OUT] = {"pageable_from_device", QUANTITY_BYTES_PER_SECOND, "pageable_from_device"},
};

static double size_of(const struct finding *finding)
{
    return isnan(finding->bytes) ? INFINITY : finding->bytes;
}

const struct finding *survey_largest(const struct survey *survey, enum figure figure, double least,
                                     double most)
{
    const struct finding *best = NULL;
    LIST_EACH (finding, survey->findings)
        if (finding->figure == figure && size_of(finding) >= (best ? size_of(best) : least) &&
            size_of(finding) <= most)
            best = finding;
    return best;
}

double survey_value(const struct survey *survey, enum figure figure)
{
    const struct finding *finding = survey_largest(survey, figure, 0, INFINITY);
    return finding ? finding->value : NAN;
}
