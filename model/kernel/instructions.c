#include "model/kernel/instructions.h"

#include "model/kernel/numbers.h"

/* One operation without fast-math, on its usual path. The counts are those of nvcc 13.0 for sm_90, where many
 * instructions only load fp64 constants. The chains are assumed. */
struct expansion {
    uint8_t fp32, fp64, integer, multiply, special, convert64, other; /* instructions */
    uint8_t fp32_chain, fp64_chain;                                   /* of which depend on each other */
    uint8_t divides, roots;                                           /* for the target's own latencies */
};

static const struct expansion expansions[OP_COUNT] = {
    [OP_FP64_ADD] = {.fp64 = 1, .fp64_chain = 1},
    [OP_FP64_MULTIPLY] = {.fp64 = 1, .fp64_chain = 1},
    [OP_FP64_FUSED] = {.fp64 = 1, .fp64_chain = 1},
    [OP_FP64_DIVIDE] = {.fp64 = 8, .fp32 = 3, .special = 1, .other = 6, .fp64_chain = 5, .divides = 1},
    [OP_FP64_SQRT] = {.fp64 = 8, .integer = 3, .special = 1, .other = 6, .fp64_chain = 6, .roots = 1},
    [OP_FP64_COMPARE] = {.fp64 = 1, .fp64_chain = 1},
    [OP_FP64_EXP] = {.fp64 = 15, .integer = 4, .other = 30, .fp32_chain = 3, .fp64_chain = 15},
    [OP_FP64_LOG] = {.fp64 = 28, .integer = 10, .special = 1, .other = 35, .fp32_chain = 8, .fp64_chain = 20},
    [OP_FP64_TRIG] =
        {.fp64 = 16, .integer = 8, .convert64 = 2, .other = 20, .fp32_chain = 8, .fp64_chain = 16},
    [OP_FP64_POW] =
        {.fp64 = 90, .integer = 35, .special = 1, .other = 90, .fp32_chain = 20, .fp64_chain = 55},
    [OP_FP64_MATH] = {.fp64 = 34, .integer = 8, .special = 1, .other = 55, .fp32_chain = 8, .fp64_chain = 25},
    [OP_FP32_ADD] = {.fp32 = 1, .fp32_chain = 1},
    [OP_FP32_MULTIPLY] = {.fp32 = 1, .fp32_chain = 1},
    [OP_FP32_FUSED] = {.fp32 = 1, .fp32_chain = 1},
    [OP_FP32_DIVIDE] = {.fp32 = 6, .special = 1, .other = 3, .divides = 1},
    [OP_FP32_SQRT] = {.fp32 = 4, .integer = 2, .special = 1, .other = 4, .roots = 1},
    [OP_FP32_COMPARE] = {.fp32 = 1, .fp32_chain = 1},
    [OP_FP32_EXP] = {.fp32 = 5, .integer = 1, .special = 1, .other = 2, .fp32_chain = 10},
    [OP_FP32_LOG] = {.fp32 = 18, .integer = 5, .special = 1, .other = 2, .fp32_chain = 17},
    [OP_FP32_TRIG] = {.fp32 = 12, .integer = 6, .special = 2, .other = 4, .fp32_chain = 20},
    [OP_FP32_POW] = {.fp32 = 58, .integer = 12, .special = 4, .other = 12, .fp32_chain = 45},
    [OP_FP32_MATH] = {.fp32 = 17, .integer = 4, .special = 2, .other = 3, .fp32_chain = 22},
    [OP_CONVERT64] = {.convert64 = 1, .fp64_chain = 2},
    [OP_CONVERT32] = {.special = 1, .fp32_chain = 3},
    [OP_INT] = {.integer = 1, .fp32_chain = 1},
    [OP_INT_MULTIPLY] = {.multiply = 1, .fp32_chain = 1},
    [OP_INT64_MULTIPLY] = {.multiply = 3, .integer = 1, .fp32_chain = 3},
    [OP_INT_DIVIDE] = {.integer = 10, .multiply = 5, .special = 3, .fp32_chain = 17},
    [OP_INT64_DIVIDE] = {.integer = 35, .multiply = 22, .special = 3, .other = 10, .fp32_chain = 70},
    [OP_BRANCH] = {.other = 1},
};

void instructions_add(struct instructions *sum, const struct instructions *part, double times)
{
    for (int pipe = 0; pipe < PIPE_COUNT; pipe++)
        sum->counts[pipe] += times * part->counts[pipe];
}

void instructions_add_op(struct instructions *sum, enum op op, double times)
{
    const struct expansion *e = &expansions[op];
    struct instructions part = {{
        [PIPE_ISSUE] = e->fp32 + e->fp64 + e->integer + e->multiply + e->special + e->convert64 + e->other,
        [PIPE_FP32] = e->fp32,
        [PIPE_FP64] = e->fp64,
        [PIPE_INT] = e->integer,
        [PIPE_INT_MULTIPLY] = e->multiply,
        [PIPE_SPECIAL] = e->special,
        [PIPE_CONVERT64] = e->convert64,
        [PIPE_REGISTERS] = 2 * (e->fp32 + 2 * e->fp64 + e->integer + e->multiply),
    }};
    instructions_add(sum, &part, times);
}

struct instructions instructions_of_segment(const struct target *target, const struct segment *segment)
{
    struct instructions sum = {0};
    for (enum op op = 0; op < OP_COUNT; op++)
        if (segment->ops[op])
            instructions_add_op(&sum, op, segment->ops[op]);
    for (enum op op = OP_FP64_EXP; op <= OP_FP64_MATH && target->scalar_unit; op++)
        sum.counts[PIPE_ISSUE] -= (double)segment->ops[op] * expansions[op].other; /* their constants */
    double fp64 = segment->ops[OP_FP64_FUSED], fused = fp64 + segment->ops[OP_FP32_FUSED];
    sum.counts[PIPE_REGISTERS] += fmin(fused, segment->three_register_ops) * (1 + ratio(fp64, fused));
    return sum;
}

double instructions_cycles(const struct target *target, const struct instructions *instructions)
{
    double width = target->warp_width;
    const double per_cycle[PIPE_COUNT] = {
        [PIPE_ISSUE] = target->issue_rate,
        [PIPE_FP32] = target->fp32_lanes / width,
        [PIPE_FP64] = target->fp64_lanes / width,
        [PIPE_INT] = target->int_lanes / width,
        [PIPE_INT_MULTIPLY] = target->int_multiply_lanes / width,
        [PIPE_SPECIAL] = target->special_lanes / width,
        [PIPE_CONVERT64] = target->convert64_lanes / width,
        [PIPE_REGISTERS] = target->register_read_rate,
    };
    double cycles = 0;
    for (int pipe = 0; pipe < PIPE_COUNT; pipe++)
        cycles = fmax(cycles, ratio(instructions->counts[pipe], per_cycle[pipe]));
    return cycles / target->pipe_efficiency;
}

double chain_cycles(const struct target *target, const uint32_t chain[OP_COUNT])
{
    double cycles = 0;
    for (enum op op = 0; op < OP_COUNT; op++) {
        const struct expansion *e = &expansions[op];
        cycles += chain[op] * (e->fp32_chain * target->fp32_latency + e->fp64_chain * target->fp64_latency +
                               e->divides * target->divide_latency + e->roots * target->sqrt_latency);
    }
    return cycles;
}
