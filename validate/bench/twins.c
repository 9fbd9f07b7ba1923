/* The kernels as plain C. */
#include "kernels/all.h"
#include "workload.h"

/* Instrumenting takes time, so offgauge names only those that it will profile. */
#ifndef TWIN_LIST
#define TWIN_LIST KERNEL_LIST
#endif

#define ARRAYS_1 arrays[0]
#define ARRAYS_2 ARRAYS_1, arrays[1]
#define ARRAYS_3 ARRAYS_2, arrays[2]
#define ARRAYS_4 ARRAYS_3, arrays[3]
#define ARRAYS_5 ARRAYS_4, arrays[4]

#define CALL(name, count)                                        \
    case KERNEL_##name:                                          \
        k_##name(ARRAYS_##count, sizes.n, sizes.m, sizes.table); \
        break;

void bench_run_twin(enum bench_kernel kernel, void *const *arrays, struct bench_sizes sizes)
{
    switch (kernel) {
        TWIN_LIST(CALL)
    default:
        break;
    }
}
