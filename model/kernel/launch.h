/* The launches of one kernel, as a few that stand for all. */
#ifndef OFFGAUGE_MODEL_KERNEL_LAUNCH_H
#define OFFGAUGE_MODEL_KERNEL_LAUNCH_H

#include "model/kernel/nest.h"

struct loop_count {
    double calls, iterations;
};

/* As struct footprint. */
struct distinct_bytes {
    double read, written, exposed, touched;
};

/* What the CPU did in one call. The arrays have an entry for each of the nest's loops, segments and arrays.
 */
struct launch {
    double weight;                  /* the launches that it stands for */
    uint64_t index[PROFILE_LEVELS]; /* of each loop round the kernel */
    struct loop_count *loops;
    double *segments;
    struct distinct_bytes *families; /* summed into the first array of each */
    double operations;               /* a measure of its size */
};

struct launch_set {
    LIST(struct launch) launches; /* at least one; their weights add up to the calls */
    size_t heaviest;              /* by weight times operations */
    double correction;            /* the operations of all calls, over what these launches add up to */
};

/* From the call samples where they give about the right total, and else the mean call. */
struct launch_set launches_collect(struct arena *arena, const struct nest *nest);

/* The mean trip count of one of the nest's loops. */
double launch_trips(const struct launch *launch, uint32_t loop);

#endif
