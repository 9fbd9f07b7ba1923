/* What the places of a launch's data cost beyond their bytes: rows of memory, channels and translation. */
#ifndef OFFGAUGE_MODEL_KERNEL_CONFLICTS_H
#define OFFGAUGE_MODEL_KERNEL_CONFLICTS_H

#include "model/kernel/code.h"
#include "model/kernel/groups.h"
#include "model/kernel/replay.h"

/* How many times its bytes count, for one array in one direction. Both are at least 1. */
struct conflict {
    double channels; /* in L2 and beyond, since its strides leave channels idle */
    double rows;     /* in memory, since it takes little from each row that it opens */
};

struct array_conflicts {
    struct conflict flows[DIRECTION_COUNT];
};

/* One entry for each of the nest's arrays. */
struct array_conflicts *conflicts_measure(struct arena *arena, const struct nest *nest,
                                          const struct grid *grid, const struct loop_schedule *schedules,
                                          group_list groups);

/* Fills in the `translations` of each of the nest's accesses. */
void conflicts_translate(struct arena *arena, const struct nest *nest, const struct grid *grid,
                         const struct scatter *scatters, struct request_cost *costs);

#endif
