/* A launch's accesses in groups that move through an array together, and the bytes that each covers. */
#ifndef OFFGAUGE_MODEL_KERNEL_GROUPS_H
#define OFFGAUGE_MODEL_KERNEL_GROUPS_H

#include "model/kernel/grid.h"
#include "model/kernel/lattice.h"
#include "model/kernel/scatter.h"

enum direction { DIRECTION_READ, DIRECTION_WRITE, DIRECTION_COUNT };

/* An atomic is in one group of each direction, and irregular accesses share one only as the fields of a
 * record do. */
struct group {
    const struct nest_access *leader;
    const struct scatter *scatter;
    enum direction direction;
    struct lattice lattice;
    double trips[PROFILE_LEVELS]; /* of each level in the kernel */
    double moved;                 /* bytes, repeats included */
    bool certain;   /* its patterns are exact and its trips fixed, so that what it covers is known */
    bool one_array; /* none of its accesses ever met another */
    double divergence;
    double reach;    /* irregular: the distinct bytes that it can touch */
    double presence; /* the share of its bytes that guards let it touch */
};

typedef LIST(struct group) group_list;

/* Some of a launch's threads, and some of each thread's iterations. */
struct box {
    const double *threads; /* iterations of each threaded loop; NULL for all */
    uint32_t first_whole;  /* loops in a thread run one iteration, but for those from this level inwards */
    double more;           /* further iterations of the level just outside those */
};

group_list groups_collect(struct arena *arena, const struct nest *nest, const struct launch *launch,
                          const struct grid *grid, const double *divergence, const struct scatter *scatters);

/* The share of its box's iterations in which its accesses run. */
double group_activity(const struct group *group);

/* Fills in each level's iterations, and gives the threads. */
double group_iterations(const struct nest *nest, const struct grid *grid, const struct group *group,
                        struct box box, double *iterations);

struct coverage group_cover(const struct nest *nest, const struct grid *grid, const struct group *group,
                            struct box box, uint32_t granule);

#endif
