/* Plays a bounded sample of one unit's warps, in step, through coalescing and L1. */
#ifndef OFFGAUGE_MODEL_KERNEL_REPLAY_H
#define OFFGAUGE_MODEL_KERNEL_REPLAY_H

#include "model/kernel/grid.h"
#include "model/kernel/scatter.h"

/* The mean of one warp's request. */
struct request_cost {
    double l1_cycles;
    double read_sectors;                                    /* that come from L2 */
    double waits;                                           /* the chance that it waits for L2 */
    double written_lines, written_sectors, partial_sectors; /* that go to L2; the last are among the second */
    double same_address;                                    /* the most lanes that share an address */
    double pages, translations; /* the second are those that the unit does not have */
};

void request_cost_add(struct request_cost *sum, const struct request_cost *cost, double weight);

/* One entry for each of the nest's accesses. */
struct request_cost *replay_requests(struct arena *arena, const struct nest *nest,
                                     const struct launch *launch, const struct grid *grid,
                                     const double *divergence, const struct scatter *scatters);

#endif
