/* What nvcc compiles, as the C back end sees it: kernels to give to cudaLaunchKernel. */
#ifndef OFFGAUGE_BENCH_CUDA_KERNELS_H
#define OFFGAUGE_BENCH_CUDA_KERNELS_H

#ifdef __cplusplus
extern "C" {
#endif

/* `kernel` is an enum bench_kernel. */
const void *cuda_kernel(int kernel);

/* For one thread. It takes a device pointer to two unsigned long long, spins for about half a millisecond,
 * and stores the cycles and the nanoseconds that passed. */
const void *cuda_clock_kernel(void);

#ifdef __cplusplus
}
#endif

#endif
