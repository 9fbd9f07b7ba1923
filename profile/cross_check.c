#include "profile/cross_check.h"

#include "profile/summary.h"

/* Start-up code and the runtime do a few operations of their own. */
static const double share_allowed = 0.05, flops_allowed = 1e5;

enum { FP32_OPS = OP_FP32_ADD - OP_FP64_ADD };

/* `ops` start at the add of one precision. Counters also count roots and most comparisons. */
static void add_precision(struct cross_check *check, uint64_t written, const uint64_t *ops,
                          uint64_t *optional)
{
    uint64_t emitted =
        ops[OP_FP64_ADD] + ops[OP_FP64_MULTIPLY] + 2 * ops[OP_FP64_FUSED] + ops[OP_FP64_DIVIDE];
    check->most_flops += written;
    check->least_flops += emitted < written ? emitted : written;
    *optional += ops[OP_FP64_SQRT] + ops[OP_FP64_COMPARE];
    for (int op = OP_FP64_EXP; op <= OP_FP64_MATH; op++)
        check->calls_libm |= ops[op] > 0;
}

static bool calls_unseen(const struct profile *profile)
{
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->effect == EFFECT_UNKNOWN || call->effect == EFFECT_BLAS || call->effect == EFFECT_MPI)
                return true;
    return false;
}

static enum check_outcome judge(const struct cross_check *check, uint64_t optional)
{
    double counted = (double)check->counted_flops;
    if (counted < (1 - share_allowed) * (double)check->least_flops)
        return CHECK_DISAGREES;
    if (counted <= (1 + share_allowed) * ((double)check->most_flops + (double)optional) + flops_allowed)
        return CHECK_AGREES;
    return check->calls_libm || check->calls_unseen ? CHECK_EXCESS : CHECK_DISAGREES;
}

struct cross_check cross_check_of(const struct profile *profile)
{
    const struct counted_region *root = &profile->nodes.items[PROFILE_ROOT].region;
    const struct counter_reading *both = region_reading(root, COUNTER_FLOPS);
    const struct counter_reading *fp64 = both ? NULL : region_reading(root, COUNTER_FP64_FLOPS);
    const struct counter_reading *fp32 = both ? NULL : region_reading(root, COUNTER_FP32_FLOPS);
    if (profile->counting.kind != COUNTING_CHECK || (!both && !fp64 && !fp32))
        return (struct cross_check){0};
    struct arena scratch = {0};
    struct work work = profile_work(&scratch, profile)[PROFILE_ROOT];
    arena_free(&scratch);
    struct cross_check check = {.counted_flops = (both ? both->value : 0) + (fp64 ? fp64->value : 0) +
                                                 (fp32 ? fp32->value : 0),
                                .most_flops = profile_library_work(profile, EFFECT_BLAS).flops,
                                .calls_unseen = calls_unseen(profile)};
    uint64_t optional = 0;
    if (both || fp64)
        add_precision(&check, work.fp64_flops, work.ops, &optional);
    if (both || fp32)
        add_precision(&check, work.fp32_flops, work.ops + FP32_OPS, &optional);
    check.outcome = judge(&check, optional);
    return check;
}
