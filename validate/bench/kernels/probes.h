/* Kernels that measure one resource each. Their results calibrate a target, so none of them is scored. */

#define ONCE(statements) statements
#define TIMES_4(statements) statements statements statements statements
#define TIMES_16(statements) TIMES_4(TIMES_4(statements))

/* Four independent chains of `step`, which is an expression of x and of a value `b` from memory. */
#define RATE_PROBE(name, type, step, repeat)                                \
    KERNEL void name(OUT(type) ends, IN(type) starts, SIZES)                \
    {                                                                       \
        EACH (i) {                                                          \
            const type b = starts[i & (table - 1)];                         \
            type p = b, q = b + 1, r = b + 2, s = b + 3;                    \
            for (int k = 0; k < m; k++) {                                   \
                repeat(p = step(p); q = step(q); r = step(r); s = step(s);) \
            }                                                               \
            ends[i] = p + q + r + s;                                        \
        }                                                                   \
    }

/* One chain. */
#define LATENCY_PROBE(name, type, step)                      \
    KERNEL void name(OUT(type) ends, IN(type) starts, SIZES) \
    {                                                        \
        EACH (i) {                                           \
            const type b = starts[i & (table - 1)];          \
            type p = b + 1;                                  \
            for (int k = 0; k < m; k++) {                    \
                TIMES_16(p = step(p);)                       \
            }                                                \
            ends[i] = p;                                     \
        }                                                    \
    }

/* Each stays finite however often it is repeated, and no compiler can merge two repeats. */
#define FMA_FP32(x) FP32(fma)(x, 0.9999f, b)
#define FMA_FP64(x) fma(x, 0.9990234375, b)
#define MULTIPLY_ADD(x) ((x) * (x) + b)
#define SHIFT_ADD_XOR(x) (((x) >> 3) ^ ((x) + b))
#define DIVIDE(x) (b / (x))
#define SQRT_FP32(x) FP32(sqrt)(x)
#define EXP_FP32(x) FP32(exp)(-(x))
#define EXP_FP64(x) exp(-(x))
#define LOG_FP32(x) FP32(log)((x) + 2)
#define LOG_FP64(x) log((x) + 2)
#define NARROW_AND_WIDEN(x) ((double)(float)(x) + b)

RATE_PROBE(k_fma_fp32, float, FMA_FP32, TIMES_16)
RATE_PROBE(k_multiply_int32, unsigned, MULTIPLY_ADD, TIMES_16)
RATE_PROBE(k_logic_int32, unsigned, SHIFT_ADD_XOR, TIMES_16)
RATE_PROBE(k_rsqrt_fp32, float, FAST_RSQRT, TIMES_4)
RATE_PROBE(k_divide_fp32, float, DIVIDE, ONCE)
RATE_PROBE(k_sqrt_fp32, float, SQRT_FP32, ONCE)
RATE_PROBE(k_exp_fp32, float, EXP_FP32, ONCE)
RATE_PROBE(k_log_fp32, float, LOG_FP32, ONCE)
LATENCY_PROBE(k_fma_fp32_latency, float, FMA_FP32)
LATENCY_PROBE(k_divide_fp32_latency, float, DIVIDE)
LATENCY_PROBE(k_sqrt_fp32_latency, float, SQRT_FP32)

#if HAS_FP64
RATE_PROBE(k_fma_fp64, double, FMA_FP64, TIMES_16)
RATE_PROBE(k_convert_fp64, double, NARROW_AND_WIDEN, TIMES_4)
RATE_PROBE(k_divide_fp64, double, DIVIDE, ONCE)
RATE_PROBE(k_sqrt_fp64, double, sqrt, ONCE)
RATE_PROBE(k_exp_fp64, double, EXP_FP64, ONCE)
RATE_PROBE(k_log_fp64, double, LOG_FP64, ONCE)
LATENCY_PROBE(k_fma_fp64_latency, double, FMA_FP64)
#endif

#if HAS_FP16
/* Small whole numbers, which the twin's fp32 gives exactly too. The factor is -1, but only at run time. */
KERNEL void k_fma_fp16(OUT(float) ends, IN(float) starts, SIZES)
{
    EACH (i) {
        const float start = FP32(floor)(16 * starts[i & (table - 1)]);
        const pair16 a = PAIR16_OF(start > 0 ? -1.0f : 1.0f), b = PAIR16_OF(start);
        pair16 p = PAIR16_OF(1.0f), q = PAIR16_OF(2.0f), r = PAIR16_OF(3.0f), s = PAIR16_OF(4.0f);
        for (int k = 0; k < m; k++) {
            TIMES_16(p = PAIR16_FMA(p, a, b); q = PAIR16_FMA(q, a, b); r = PAIR16_FMA(r, a, b);
                     s = PAIR16_FMA(s, a, b);)
        }
        ends[i] = PAIR16_SUM(p) + PAIR16_SUM(q) + PAIR16_SUM(r) + PAIR16_SUM(s) + start;
    }
}
#endif

/* Blocks take consecutive stretches of m elements a thread, and wrap round the table, whose length is a
 * power of two. */
HELPER unsigned stretch_place(unsigned thread, unsigned step, unsigned steps, unsigned length)
{
    return ((thread / BLOCK_THREADS * steps + step) * BLOCK_THREADS + thread % BLOCK_THREADS) & (length - 1);
}

/* No sum is negative, but a compiler cannot know it: so every thread reads, and one in a block writes. */
KERNEL void k_read(OUT(float) sums, IN(float4) values, SIZES)
{
    EACH (i) {
        float sum = 0;
        for (int k = 0; k < m; k++) {
            const float4 value = values[stretch_place(i, k, m, table)];
            sum += (value.x + value.y) + (value.z + value.w);
        }
        if (i % BLOCK_THREADS == 0 || sum < 0)
            sums[i / BLOCK_THREADS] = sum;
    }
}

/* Threads that meet at a place write the same value. */
KERNEL void k_write(OUT(float4) values, SIZES)
{
    EACH (i)
        for (int k = 0; k < m; k++) {
            const unsigned at = stretch_place(i, k, m, table);
            float4 value;
            value.x = value.y = (float)(at & 0xffff);
            value.z = value.w = 1;
            values[at] = value;
        }
}

KERNEL void k_vector_copy(OUT(float4) to, IN(float4) from, SIZES)
{
    EACH (i)
        to[i] = from[i];
}

KERNEL void k_vector_add(OUT(float4) sums, IN(float4) left, IN(float4) right, SIZES)
{
    EACH (i) {
        const float4 a = left[i], b = right[i];
        float4 sum;
        sum.x = a.x + b.x;
        sum.y = a.y + b.y;
        sum.z = a.z + b.z;
        sum.w = a.w + b.w;
        sums[i] = sum;
    }
}

KERNEL void k_atomic_int32(OUT(unsigned) counts, SIZES)
{
    EACH (i)
        ATOMIC_ADD_U32(counts[i & (table - 1)], 1u);
}

KERNEL void k_atomic_fp32(OUT(float) counts, SIZES)
{
    EACH (i)
        ATOMIC_ADD_FP32(counts[i & (table - 1)], 1.0f);
}

#if HAS_ATOMIC64
KERNEL void k_atomic_int64(OUT(u64) counts, SIZES)
{
    EACH (i)
        ATOMIC_ADD_U64(counts[i & (table - 1)], (u64)1);
}
#endif

/* As near to nothing as can be checked. */
KERNEL void k_idle(OUT(int) threads, SIZES)
{
    EACH (i)
        if (i == n - 1)
            threads[0] = n;
}
