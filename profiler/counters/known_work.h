/* The regions of the self-test's program, and the work that each does. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_KNOWN_WORK_H
#define OFFGAUGE_PROFILER_COUNTERS_KNOWN_WORK_H

#include <stddef.h>

#define KNOWN_SCALAR_FP64 "scalar fp64"
#define KNOWN_VECTOR_FP64 "vector fp64"
#define KNOWN_SCALAR_FP32 "scalar fp32"
#define KNOWN_VECTOR_FP32 "vector fp32"
#define KNOWN_COPIES "copies" /* within L1 */
#define KNOWN_SWEEP "sweep"   /* reads data that is in no cache */

enum {
    KNOWN_FLOPS = 1 << 21,    /* in each of the first four */
    KNOWN_ACCESSES = 1 << 21, /* loads, and as many stores */
    KNOWN_LINE_BYTES = 64,
};

/* Where lines cannot be flushed, the buffer's size must push them out of the caches. */
static inline size_t known_sweep_bytes(void)
{
#ifdef __x86_64__
    return (size_t)8 << 20;
#else
    return (size_t)512 << 20;
#endif
}

static inline void known_flush(const void *data, size_t bytes)
{
#ifdef __x86_64__
    for (size_t offset = 0; offset < bytes; offset += KNOWN_LINE_BYTES)
        __builtin_ia32_clflush((const char *)data + offset);
    __builtin_ia32_mfence();
#else
    (void)data, (void)bytes;
#endif
}

#endif
