/* How often warps run each loop body and each segment in one launch. */
#ifndef OFFGAUGE_MODEL_KERNEL_EXECUTIONS_H
#define OFFGAUGE_MODEL_KERNEL_EXECUTIONS_H

#include "model/kernel/grid.h"

enum scope {
    SCOPE_DEVICE, /* summed over all warps */
    SCOPE_UNIT,   /* summed over the warps of the busiest unit */
    SCOPE_WARP,   /* by the warp that takes longest */
    SCOPE_COUNT
};

struct execution_count {
    double lanes; /* active ones, over the whole device */
    double warps[SCOPE_COUNT];
};

/* One entry for each of the nest's loops and segments. */
struct executions {
    struct execution_count *loops, *segments;
};

struct executions executions_count(struct arena *arena, const struct nest *nest, const struct launch *launch,
                                   const struct grid *grid, const double *divergence);

#endif
