/* The simplest sum of terms that gives some values exactly.
 *
 * Enough terms give any values, so a sum is believed only if it is shorter to write down than they are. */
#ifndef OFFGAUGE_PROFILE_SCALE_SUMS_H
#define OFFGAUGE_PROFILE_SCALE_SUMS_H

#include "profile/scale/terms.h"

struct formula {
    real at[POINTS];
    double bits; /* to write it down; INFINITY for no formula */
};

/* A count over another count, in each run. */
struct fractions {
    uint64_t above[RUN_LIMIT]; /* the numerator in lowest terms, without its sign */
    real at[RUN_LIMIT];
};

/* Replaces *best if a sum fits the values at these points in fewer bits. */
void sums_search(family_list families, const struct fractions *values, const struct points *points,
                 struct formula *best);

/* Whether two values differ by no more than the rounding in a formula. */
bool nearly_equal(real one, real other);

uint64_t common_divisor(uint64_t a, uint64_t b);

#endif
