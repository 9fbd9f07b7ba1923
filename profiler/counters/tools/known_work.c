/* offgauge-known-work: loops whose operations and traffic are known. The self-test counts it as it would any
 * marked program. It is always optimised, since spilled variables would add loads and stores. */
#include "profiler/counters/known_work.h"
#include "profiler/regions/offgauge.h"

#include <stdlib.h>
#include <string.h>

enum { FLOPS_PER_LANE = 2 };

static volatile double seed = 0.5, sink;

/* x = x * a + a on vectors of `bytes` bytes. The compiler can neither shorten nor widen the chain. */
#define CHAIN(function, attributes, type, bytes)                                             \
    static attributes void function(const char *name)                                        \
    {                                                                                        \
        typedef type lanes __attribute__((vector_size(bytes)));                              \
        lanes a = (lanes){0} + (type)seed, x = a;                                            \
        offgauge_begin(name);                                                                \
        for (size_t i = 0; i < KNOWN_FLOPS / FLOPS_PER_LANE / ((bytes) / sizeof(type)); i++) \
            x = x * a + a;                                                                   \
        volatile lanes result = x;                                                           \
        offgauge_end(name);                                                                  \
        sink = result[0];                                                                    \
    }

#define SCALAR_CHAIN(function, type)                              \
    static void function(const char *name)                        \
    {                                                             \
        type a = (type)seed, x = a;                               \
        offgauge_begin(name);                                     \
        for (size_t i = 0; i < KNOWN_FLOPS / FLOPS_PER_LANE; i++) \
            x = x * a + a;                                        \
        sink = x;                                                 \
        offgauge_end(name);                                       \
    }

SCALAR_CHAIN(scalar_fp64, double)
SCALAR_CHAIN(scalar_fp32, float)
CHAIN(narrow_fp64, , double, 16)
CHAIN(narrow_fp32, , float, 16)

#ifdef __x86_64__
CHAIN(fused_fp64, __attribute__((target("avx2,fma"))), double, 32)
CHAIN(fused_fp32, __attribute__((target("avx2,fma"))), float, 32)
#endif

static void vector_chains(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        fused_fp64(KNOWN_VECTOR_FP64);
        fused_fp32(KNOWN_VECTOR_FP32);
        return;
    }
#endif
    narrow_fp64(KNOWN_VECTOR_FP64);
    narrow_fp32(KNOWN_VECTOR_FP32);
}

static void copies(void)
{
    static volatile uint64_t from, to;
    offgauge_begin(KNOWN_COPIES);
    for (size_t i = 0; i < KNOWN_ACCESSES; i++)
        to = from;
    offgauge_end(KNOWN_COPIES);
    from = to;
}

static void sweep(uint64_t *data, size_t bytes)
{
    const volatile uint64_t *words = data;
    memset(data, 1, bytes);
    known_flush(data, bytes);
    offgauge_begin(KNOWN_SWEEP);
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        (void)words[i];
    offgauge_end(KNOWN_SWEEP);
}

int main(void)
{
    uint64_t *data = aligned_alloc(KNOWN_LINE_BYTES, known_sweep_bytes());
    if (!data)
        return EXIT_FAILURE;
    scalar_fp64(KNOWN_SCALAR_FP64);
    scalar_fp32(KNOWN_SCALAR_FP32);
    vector_chains();
    copies();
    sweep(data, known_sweep_bytes());
    free(data);
    return EXIT_SUCCESS;
}
