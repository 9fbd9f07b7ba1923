/* An instrumented profile's floating-point operations beside those that counters read in the same run. */
#ifndef OFFGAUGE_PROFILE_CROSS_CHECK_H
#define OFFGAUGE_PROFILE_CROSS_CHECK_H

#include "profile/profile.h"

enum check_outcome {
    CHECK_NONE, /* nothing was counted */
    CHECK_AGREES,
    CHECK_EXCESS, /* the counters read more, and code that was not instrumented can have done it */
    CHECK_DISAGREES,
};

struct cross_check {
    enum check_outcome outcome;
    /* Each is of the precisions that were counted. */
    uint64_t counted_flops;
    uint64_t most_flops;  /* of the source as written, and of BLAS calls */
    uint64_t least_flops; /* what is left of those once the compiler has hoisted and shared what it can */
    bool calls_libm, calls_unseen;
};

struct cross_check cross_check_of(const struct profile *profile);

#endif
