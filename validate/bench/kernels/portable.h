/* Lets one kernel source compile as CUDA, as OpenCL C 1.2 and as plain C.
 *
 * On a GPU, EACH gives every iteration a thread: the model's direct port. In C it is the loop that a user
 * would have written, and that "twin" is what offgauge profiles and what outputs are checked against. */

/* Every kernel ends with these arguments: see struct bench_sizes. */
#define SIZES int n __attribute__((unused)), int m __attribute__((unused)), int table __attribute__((unused))
#define IN(type) GLOBAL const type *RESTRICT
#define OUT(type) GLOBAL type *RESTRICT

#define BLOCK_THREADS 256 /* of a kernel that uses ADD_OVER_THREADS or takes its place from its block */

#if defined(__CUDACC__)

#include <cuda_fp16.h>

#define KERNEL __global__
#define HELPER static __device__ inline
#define GLOBAL
#define SHARED __shared__
#define RESTRICT __restrict__
#define THREAD_X ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define THREAD_Y ((int)(blockIdx.y * blockDim.y + threadIdx.y))
#define THREAD_Z ((int)(blockIdx.z * blockDim.z + threadIdx.z))
#define THREAD_IN_BLOCK ((int)threadIdx.x)
#define ALL_THREADS ((int)(gridDim.x * blockDim.x))
#define BARRIER() __syncthreads()
#define HAS_FP64 1
#define HAS_FP16 1
#define HAS_ATOMIC64 1
#define FP32(function) function##f
#define FAST_RSQRT(x) rsqrtf(x)
#define ATOMIC_ADD_U32(place, value) atomicAdd(&(place), value)
#define ATOMIC_ADD_U64(place, value) atomicAdd(&(place), value)
#define ATOMIC_ADD_FP32(place, value) atomicAdd(&(place), value)
#define ATOMIC_ADD_FP64(place, value) atomicAdd(&(place), value)
#define PAIR16_OF(x) __float2half2_rn(x)
#define PAIR16_FMA(x, a, b) __hfma2(x, a, b)
#define PAIR16_SUM(pair) (__low2float(pair) + __high2float(pair))
typedef __half2 pair16;
typedef unsigned long long u64;

#elif defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)

/* The host defines HAS_FP64, HAS_FP16 and HAS_ATOMIC64 as 0 or 1. */
#if HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if HAS_FP16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half2 pair16;
#endif
#if HAS_ATOMIC64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#define KERNEL __kernel
#define HELPER static
#define GLOBAL __global
#define SHARED __local
#define RESTRICT restrict
#define THREAD_X ((int)get_global_id(0))
#define THREAD_Y ((int)get_global_id(1))
#define THREAD_Z ((int)get_global_id(2))
#define THREAD_IN_BLOCK ((int)get_local_id(0))
#define ALL_THREADS ((int)get_global_size(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define FP32(function) function
#define FAST_RSQRT(x) native_rsqrt(x)
#define ATOMIC_ADD_U32(place, value) atomic_add(&(place), value)
#define ATOMIC_ADD_U64(place, value) atom_add(&(place), value)
#define ATOMIC_ADD_FP32(place, value) swap_in_sum_fp32((volatile GLOBAL uint *)&(place), value)
#define ATOMIC_ADD_FP64(place, value) swap_in_sum_fp64((volatile GLOBAL ulong *)&(place), value)
#define PAIR16_OF(x) ((half2)((half)(x)))
#define PAIR16_FMA(x, a, b) fma(x, a, b)
#define PAIR16_SUM(pair) ((float)(pair).s0 + (float)(pair).s1)
typedef ulong u64;

/* OpenCL 1.2 has no floating-point atomics. These are slow where many threads meet. */
HELPER void swap_in_sum_fp32(volatile GLOBAL uint *place, float value)
{
    uint guess = 0, found;
    while ((found = atomic_cmpxchg(place, guess, as_uint(as_float(guess) + value))) != guess)
        guess = found;
}

#if HAS_FP64 && HAS_ATOMIC64
HELPER void swap_in_sum_fp64(volatile GLOBAL ulong *place, double value)
{
    ulong guess = 0, found;
    while ((found = atom_cmpxchg(place, guess, as_ulong(as_double(guess) + value))) != guess)
        guess = found;
}
#endif

#else

#include <math.h>

#define KERNEL static __attribute__((noinline))
#define HELPER static inline
#define GLOBAL
#define RESTRICT restrict
#define HAS_FP64 1
#define HAS_FP16 1
#define HAS_ATOMIC64 1
#define FP32(function) function##f
#define FAST_RSQRT(x) (1 / sqrtf(x))
#define ATOMIC_ADD_U32(place, value) ((place) += (value))
#define ATOMIC_ADD_U64(place, value) ((place) += (value))
#define ATOMIC_ADD_FP32(place, value) ((place) += (value))
#define ATOMIC_ADD_FP64(place, value) ((place) += (value))
/* Two equal halves, of values that fp16 holds exactly. */
#define PAIR16_OF(x) (x)
#define PAIR16_FMA(x, a, b) fmaf(x, a, b)
#define PAIR16_SUM(pair) (2 * (pair))
typedef float pair16;
typedef unsigned long long u64;
typedef struct {
    float x, y, z, w;
} float4;

#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that the macros declare
#ifdef THREAD_X

#define EACH(i)             \
    const int i = THREAD_X; \
    if (i < n)
#define EACH_2D(y, x)                     \
    const int y = THREAD_Y, x = THREAD_X; \
    if (y < n && x < n)
#define EACH_3D(z, y, x)                                \
    const int z = THREAD_Z, y = THREAD_Y, x = THREAD_X; \
    if (z < n && y < n && x < n)
/* For reductions: as many threads as the device holds take the iterations in turn. */
#define EACH_IN_TURN(i) for (int i = THREAD_X; i < n; i += ALL_THREADS)

/* A tree over the block, and then one atomic. It stands in a kernel's outermost scope. */
#define ADD_OVER_THREADS(total, value)                                   \
    SHARED double partial[BLOCK_THREADS];                                \
    partial[THREAD_IN_BLOCK] = value;                                    \
    for (int span = BLOCK_THREADS / 2; span > 0; span /= 2) {            \
        BARRIER();                                                       \
        if (THREAD_IN_BLOCK < span)                                      \
            partial[THREAD_IN_BLOCK] += partial[THREAD_IN_BLOCK + span]; \
    }                                                                    \
    if (THREAD_IN_BLOCK == 0)                                            \
    ATOMIC_ADD_FP64(total, partial[0])

#else

#define EACH(i) for (int i = 0; i < n; i++)
#define EACH_2D(y, x) \
    EACH (y)          \
        EACH (x)
#define EACH_3D(z, y, x) \
    EACH (z)             \
        EACH (y)         \
            EACH (x)
#define EACH_IN_TURN(i) EACH (i)
#define ADD_OVER_THREADS(total, value) ((total) += (value))

#endif
// NOLINTEND(bugprone-macro-parentheses)
