/* Every workload. A validation kernel is as large as a C twin can run in about a second, so that its whole
 * output can be checked and its twin profiled at the size that ran. */
#include "workload.h"

#define KI(count) ((count) << 10)
#define MI(count) ((count) << 20)

#define INPUT(element, extent) {ELEMENT_##element, EXTENT_##extent, FILL_RANDOM, 1}
#define OUTPUT(element, extent) {ELEMENT_##element, EXTENT_##extent, FILL_OUTPUT, 1}
#define INDICES(extent, fill) {ELEMENT_INT32, EXTENT_##extent, FILL_##fill, 1}
#define FLOATS(width, extent, fill) {ELEMENT_FP32, EXTENT_##extent, FILL_##fill, width}
#define ARRAYS(...) .arrays = {__VA_ARGS__}
#define ONE_TO_ONE(element) ARRAYS(OUTPUT(element, THREADS), INPUT(element, THREADS))
#define TWO_TO_ONE ARRAYS(OUTPUT(FP32, THREADS), INPUT(FP32, THREADS), INPUT(FP32, THREADS))
#define MATRIX_TO_VECTOR ARRAYS(OUTPUT(FP32, THREADS), INPUT(FP32, N_BY_M))
#define GATHER ARRAYS(OUTPUT(FP32, THREADS), INDICES(THREADS, PLACES), INPUT(FP32, TABLE))
#define CHASE ARRAYS(INDICES(THREADS, CURSORS), INDICES(TABLE, CYCLE))
#define READ ARRAYS(OUTPUT(FP32, BLOCKS), FLOATS(4, TABLE, RANDOM))

#define SCORED(label, function, n, m, table) label, KERNEL_##function, BENCH_KERNEL, .sizes = {n, m, table}
#define PROBE(label, function, n, m, table) label, KERNEL_##function, BENCH_PROBE, .sizes = {n, m, table}
#define WORK(per_step, unit_name) .work_per_step = (per_step), .unit = (unit_name)
#define CHAINS(function, n, element)                                                \
    PROBE(#function, function, n, 1, BENCH_BLOCK), .grows = true, .periodic = true, \
        ARRAYS(OUTPUT(element, THREADS), INPUT(element, TABLE))
#define RATE(function, element) CHAINS(function, KI(8), element), .per_unit = true
#define LATENCY(function, element) CHAINS(function, 1, element), .block = {1}, WORK(16, "operation")

const int bench_pipeline_streams[] = {1, 4, BENCH_STREAM_LIMIT, 0};

const struct bench_workload bench_workloads[] = {
    /* Meant to be bound by device memory. */
    {SCORED("triad", triad, MI(48), 0, 0), TWO_TO_ONE},
    {SCORED("dot", dot, MI(32), 0, 0), .reduction = true, .needs = FEATURE_ATOMIC64,
     ARRAYS(OUTPUT(FP64, ONE), INPUT(FP64, THREADS), INPUT(FP64, THREADS))},
    {SCORED("strided", strided, MI(6), 20, 0), MATRIX_TO_VECTOR},
    {SCORED("stencil_2d", stencil_2d, 7000, 0, 0), .block = {32, 8},
     ARRAYS(OUTPUT(FP32, HALO), INPUT(FP32, HALO))},
    {SCORED("stencil_3d", stencil_3d, 300, 0, 0), .block = {32, 4, 2},
     ARRAYS(OUTPUT(FP64, HALO), INPUT(FP64, HALO))},
    {SCORED("gather_far", gather, MI(8), 0, MI(128)), GATHER},
    /* By a last-level cache, where there is one. */
    {SCORED("triad_cached", triad, MI(5), 0, 0), TWO_TO_ONE},
    /* By L2 and the links to it. */
    {SCORED("gather_near", gather, MI(16), 0, KI(512)), GATHER},
    {SCORED("transpose", transpose, 5000, 0, 0), .block = {32, 8}, ONE_TO_ONE(FP32)},
    {SCORED("sparse_product", sparse_product, MI(1), 16, KI(8)),
     ARRAYS(OUTPUT(FP32, THREADS), INDICES(HALO, ROW_STARTS), INDICES(N_BY_M, BAND), INPUT(FP32, N_BY_M),
            INPUT(FP32, THREADS))},
    /* By L1. */
    {SCORED("matrix_product", matrix_product, 800, 0, 0), .block = {32, 8}, TWO_TO_ONE},
    {SCORED("filter", filter, MI(4), 64, 0),
     ARRAYS(OUTPUT(FP32, THREADS), INPUT(FP32, N_PLUS_M), INPUT(FP32, M))},
    {SCORED("row_sums", row_sums, KI(32), 1000, 0), MATRIX_TO_VECTOR},
    /* By arithmetic. */
    {SCORED("series_fp32", series_fp32, MI(1), 256, 0), ONE_TO_ONE(FP32)},
    {SCORED("series_fp64", series_fp64, MI(1), 256, 0), ONE_TO_ONE(FP64)},
    {SCORED("potential", potential, KI(512), 256, 0),
     ARRAYS(OUTPUT(FP32, THREADS), FLOATS(3, THREADS, RANDOM), FLOATS(4, M, RANDOM))},
    {SCORED("decay", decay, MI(2), 16, 0), ONE_TO_ONE(FP64)},
    {SCORED("hash", hash, MI(2), 128, 0), ONE_TO_ONE(INT32)},
    {SCORED("rejection", rejection, MI(4), 1000, 0), ONE_TO_ONE(INT32)},
    /* By atomics. */
    {SCORED("histogram", histogram, MI(16), 0, KI(4)),
     ARRAYS(OUTPUT(INT32, TABLE), INDICES(THREADS, PLACES))},
    {SCORED("scatter_add", scatter_add, MI(16), 0, KI(512)),
     ARRAYS(OUTPUT(FP32, TABLE), INDICES(THREADS, PLACES), INPUT(FP32, THREADS))},
    /* By latency. */
    {SCORED("chase", chase, KI(2), 1000, MI(1)), .block = {64}, CHASE},
    {SCORED("recurrence", recurrence, KI(2), 20000, 0), .block = {64}, ONE_TO_ONE(FP32)},
    {SCORED("column_sums", column_sums, 4000, 8000, 0), MATRIX_TO_VECTOR},
    {SCORED("running_sums", running_sums, 8000, 2000, 0), ARRAYS(OUTPUT(FP32, N_BY_M), INPUT(FP32, N_BY_M))},
    /* By the dispatch of blocks, and by launching. */
    {SCORED("small_blocks", number, MI(8), 0, 0), .block = {32}, ARRAYS(OUTPUT(INT32, THREADS))},
    {SCORED("triad_tiny", triad, KI(2), 0, 0), TWO_TO_ONE},

    {"pipeline", KERNEL_series_fp32, BENCH_PIPELINE, .sizes = {MI(32), 4, 0}, ONE_TO_ONE(FP32)},

    {RATE(fma_fp16, FP32), .needs = FEATURE_FP16, WORK(256, "flop")},
    {RATE(fma_fp32, FP32), WORK(128, "flop")},
    {RATE(fma_fp64, FP64), WORK(128, "flop")},
    {RATE(multiply_int32, INT32), WORK(64, "operation")},
    {RATE(logic_int32, INT32), WORK(192, "operation")},
    {RATE(rsqrt_fp32, FP32), WORK(16, "operation")},
    {RATE(convert_fp64, FP64), WORK(32, "operation")},
    {RATE(divide_fp32, FP32), WORK(4, "operation")},
    {RATE(divide_fp64, FP64), WORK(4, "operation")},
    {RATE(sqrt_fp32, FP32), WORK(4, "operation")},
    {RATE(sqrt_fp64, FP64), WORK(4, "operation")},
    {RATE(exp_fp32, FP32), WORK(4, "operation")},
    {RATE(exp_fp64, FP64), WORK(4, "operation")},
    {RATE(log_fp32, FP32), WORK(4, "operation")},
    {RATE(log_fp64, FP64), WORK(4, "operation")},
    {LATENCY(fma_fp32_latency, FP32)},
    {LATENCY(fma_fp64_latency, FP64)},
    {LATENCY(divide_fp32_latency, FP32)},
    {LATENCY(sqrt_fp32_latency, FP32)},

    {PROBE("l1_read_bandwidth", read, KI(8), 256, 512), READ, .per_unit = true, .periodic = true,
     WORK(16, "byte")},
    {PROBE("read_bandwidth", read, MI(16), 8, KI(8)), READ, .periodic = true, .last_table = MI(64),
     WORK(16, "byte")},
    {PROBE("write_bandwidth", write, MI(16), 8, KI(8)), ARRAYS(FLOATS(4, TABLE, OUTPUT)), .periodic = true,
     .last_table = MI(64), WORK(16, "byte")},
    {PROBE("load_latency", chase, 1, KI(64), KI(2)), CHASE, .block = {1}, .last_table = MI(128),
     WORK(1, "load")},
    {PROBE("vector_copy", vector_copy, MI(64), 0, 0), WORK(32, "byte"),
     ARRAYS(FLOATS(4, THREADS, OUTPUT), FLOATS(4, THREADS, RANDOM))},
    {PROBE("vector_add", vector_add, MI(64), 0, 0), WORK(48, "byte"),
     ARRAYS(FLOATS(4, THREADS, OUTPUT), FLOATS(4, THREADS, RANDOM), FLOATS(4, THREADS, RANDOM))},

    {PROBE("atomic_int32", atomic_int32, MI(64), 0, KI(256)), ARRAYS(OUTPUT(INT32, TABLE)),
     WORK(1, "operation")},
    {PROBE("atomic_int64", atomic_int64, MI(64), 0, KI(128)), ARRAYS(OUTPUT(INT64, TABLE)),
     .needs = FEATURE_ATOMIC64, WORK(1, "operation")},
    {PROBE("atomic_same_address", atomic_fp32, MI(1), 0, 1), ARRAYS(OUTPUT(FP32, TABLE)),
     .needs = FEATURE_FLOAT_ATOMICS, WORK(1, "operation")},
    {PROBE("block_dispatch", idle, MI(32), 0, 0), .block = {32}, ARRAYS(OUTPUT(INT32, ONE)),
     WORK(1.0 / 32, "block")},
    {0},
};
