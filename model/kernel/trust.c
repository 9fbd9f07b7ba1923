/* How far an estimate can be trusted, from the errors against published timings. */
#include "model/kernel.h"

#include "model/kernel/numbers.h"

/* Published time over estimate. docs/model.md says how these are taken. */
static const struct error_range measured[BOUND_COUNT] = {
    [BOUND_COMPUTE] = {0.75, 1.45}, [BOUND_L1] = {0.75, 1.45},       [BOUND_L2] = {0.8, 1.4},
    [BOUND_LLC] = {0.75, 1.45},     [BOUND_DRAM] = {0.75, 1.3},      [BOUND_ATOMICS] = {0.75, 1.45},
    [BOUND_LATENCY] = {0.8, 1.35},  [BOUND_DISPATCH] = {0.75, 1.45}, [BOUND_LAUNCH] = {0.8, 1.3},
};

static const struct {
    const char *name, *statement;
    double widening; /* the power to which both ends of a range are raised */
} supports[SUPPORT_COUNT] = {
    [SUPPORT_GOOD] = {"good", "checked against many published timings of its family", 1},
    [SUPPORT_LITTLE] = {"little", "few published timings exist for its family, so its ranges are wider",
                        1.75},
    [SUPPORT_CHANGED] = {"changed",
                         "its values were changed and no timing checks them, so its ranges are wider", 1.75},
    [SUPPORT_NONE] = {"none", "no published timing checks this target, so its ranges are a guess", 2.5},
};

enum { ENOUGH_TIMED_KERNELS = 5 };

enum support target_support(const struct target *target)
{
    if (!target->built_in)
        return SUPPORT_NONE;
    if (target->changed)
        return SUPPORT_CHANGED;
    return target->timed_kernels >= ENOUGH_TIMED_KERNELS ? SUPPORT_GOOD : SUPPORT_LITTLE;
}

const char *support_name(enum support support)
{
    return supports[support].name;
}

const char *support_statement(enum support support)
{
    return supports[support].statement;
}

struct error_range error_range_of(enum bound bound, enum support support)
{
    double widening = supports[support].widening;
    return (struct error_range){pow(measured[bound].low, widening), pow(measured[bound].high, widening)};
}
