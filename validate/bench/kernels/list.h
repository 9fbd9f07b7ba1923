/* Every kernel, with the number of arrays that it takes. Its function is its name after "k_". */
#ifndef OFFGAUGE_BENCH_KERNELS_LIST_H
#define OFFGAUGE_BENCH_KERNELS_LIST_H

// clang-format off
#define KERNEL_LIST(X)                                                                                     \
    X(triad, 3) X(strided, 2) X(transpose, 2) X(stencil_2d, 2) X(stencil_3d, 2) X(matrix_product, 3)       \
    X(filter, 3) X(row_sums, 2) X(column_sums, 2) X(running_sums, 2) X(number, 1) X(dot, 3)                \
    X(gather, 3) X(sparse_product, 5) X(chase, 2) X(histogram, 2) X(scatter_add, 3)                        \
    X(series_fp32, 2) X(series_fp64, 2) X(potential, 3) X(hash, 2) X(rejection, 2) X(recurrence, 2)        \
    X(decay, 2)                                                                                            \
    X(fma_fp16, 2) X(fma_fp32, 2) X(fma_fp64, 2) X(multiply_int32, 2) X(logic_int32, 2) X(rsqrt_fp32, 2)   \
    X(convert_fp64, 2) X(divide_fp32, 2) X(divide_fp64, 2) X(sqrt_fp32, 2) X(sqrt_fp64, 2) X(exp_fp32, 2)  \
    X(exp_fp64, 2) X(log_fp32, 2) X(log_fp64, 2)                                                           \
    X(fma_fp32_latency, 2) X(fma_fp64_latency, 2) X(divide_fp32_latency, 2) X(sqrt_fp32_latency, 2)        \
    X(read, 2) X(write, 1) X(vector_copy, 2) X(vector_add, 3)                                              \
    X(atomic_int32, 1) X(atomic_int64, 1) X(atomic_fp32, 1) X(idle, 1)
// clang-format on

#define KERNEL_CONSTANT(name, arrays) KERNEL_##name,
enum bench_kernel { KERNEL_LIST(KERNEL_CONSTANT) KERNEL_COUNT };

#endif
