/* Adds up the time of stacks in the nodes of a profile. */
#ifndef OFFGAUGE_PROFILER_BASELINE_ATTRIBUTE_H
#define OFFGAUGE_PROFILER_BASELINE_ATTRIBUTE_H

#include "profiler/baseline/stacks.h"

/* Nested loops and callees included, so children never add up to more than their parent. */
struct node_time {
    double seconds;
    uint64_t samples;
    double operations; /* arithmetic and words moved, as the profile counted them */
};

struct attribution {
    struct node_time *nodes;
    double doubtful_seconds; /* see struct match */
};

/* A stack that fits several nodes is shared among them: as the stacks that can tell them apart are, if there
 * are enough of those, and else by their operations. The profile must be linked. */
struct attribution attribute_stacks(struct arena *arena, const struct profile *profile,
                                    struct sources *sources, const struct stack *stacks, size_t count);

#endif
