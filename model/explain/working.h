/* One launch's arithmetic, step by step, so that a reader can check it by hand. */
#ifndef OFFGAUGE_MODEL_EXPLAIN_WORKING_H
#define OFFGAUGE_MODEL_EXPLAIN_WORKING_H

#include "model/kernel.h"

enum step_unit { STEP_COUNT, STEP_RATIO, STEP_BYTES, STEP_CYCLES, STEP_SECONDS, STEP_UNIT_COUNT };

/* A value is always the model's own, never the result of evaluating the formula. */
struct step {
    const char *name;
    double value;
    enum step_unit unit;
    /* Either a formula over earlier steps and the target's fields, with + - * /, max, min, ceil, log2 and
     * norm(p, ...); or else what it is a count of. */
    const char *formula, *meaning;
};

struct section {
    const char *title;
    enum bound bound; /* BOUND_COUNT where it is not one */
    double seconds;   /* of that bound alone */
    LIST(struct step) steps;
};

/* One load, store or atomic. Costs are the mean of one warp's request. */
struct access_working {
    const struct access *access;
    const char *kind;
    double lane_stride; /* bytes; NAN if it is irregular */
    double requests;    /* of all warps */
    double l1_cycles, l2_sectors;
};

struct working {
    double launches; /* that are like this one */
    LIST(struct section) sections;
    LIST(struct access_working) accesses; /* dearest first */
};

/* Of the launch that takes the largest share of the work, in the direct port. Fails as kernel_estimate does.
 */
bool working_of(struct arena *arena, const struct profile *profile, const struct target *target,
                const struct kernel_request *request, struct working *working, struct error *error);

/* The formula with each name replaced by its value, to `digits` significant digits. */
const char *working_arithmetic(struct arena *arena, const struct working *working,
                               const struct target *target, const char *formula, int digits);

#endif
