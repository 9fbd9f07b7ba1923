/* What the lane loop's windows show of the irregular accesses. */
#ifndef OFFGAUGE_MODEL_KERNEL_SCATTER_H
#define OFFGAUGE_MODEL_KERNEL_SCATTER_H

#include "model/kernel/nest.h"

struct scatter_window {
    const int64_t *offsets; /* as in struct lane_offsets */
    uint32_t lanes;
};

struct scatter {
    LIST(struct scatter_window) windows; /* those in which it ran; with none, it is taken to be random */
    double spread; /* the mean distance from a window's lowest offset to its highest; INFINITY if unknown */
    double lane_share;         /* distinct memory granules for each lane of one request */
    uint64_t alignment, phase; /* its offsets are `phase` past multiples of this power of two */
    bool bisects;              /* each lane's offsets close in by halves, as a binary search's do */
    double inflation;          /* bytes of those granules for each distinct byte */
};

/* One entry for each of the nest's accesses. */
struct scatter *scatter_measure(struct arena *arena, const struct nest *nest);

/* Strides are measured between first executions, so a walk that always starts at one root looks the same in
 * every lane. Marks as irregular the levels that windows show to be. */
void scatter_correct_levels(struct nest *nest, const struct scatter *scatters);

/* How many of a lane's offsets are kept. */
uint32_t scatter_steps(const struct scatter_window *window, uint32_t lane);

#endif
