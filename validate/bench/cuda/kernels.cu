#include "kernels.h"

#include "../kernels/all.h"

static __device__ unsigned long long nanoseconds()
{
    unsigned long long now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

__global__ void k_clock(unsigned long long *counts)
{
    const long long spin_cycles = 1 << 20;
    const unsigned long long start = nanoseconds();
    const long long first = clock64();
    long long cycles = 0;
    while (cycles < spin_cycles)
        cycles = clock64() - first;
    counts[1] = nanoseconds() - start;
    counts[0] = (unsigned long long)cycles;
}

#define ADDRESS(name, arrays) (const void *)k_##name,

const void *cuda_kernel(int kernel)
{
    static const void *const kernels[] = {KERNEL_LIST(ADDRESS)};
    return kernels[kernel];
}

const void *cuda_clock_kernel(void)
{
    return (const void *)k_clock;
}
