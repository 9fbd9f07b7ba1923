/* Decides whether a run's samples support CPU times, and what a reader must be told about them. */
#ifndef OFFGAUGE_PROFILER_BASELINE_TRUST_H
#define OFFGAUGE_PROFILER_BASELINE_TRUST_H

#include "profiler/baseline/attribute.h"

struct measurement {
    struct recording recording;
    struct stacks stacks;
    struct timeline timeline;
    struct attribution attribution;
};

/* Adds to the profile's warnings. If it returns false the times are not to be used, and a warning says why.
 */
bool trust_judge(struct arena *arena, const struct measurement *measurement, struct profile *profile);

#endif
