/* What one launch moves past L2 and past the last-level cache, from how much it touches between two uses of
 * the same data. The threads of a wave run in step, and waves follow the order of blocks. */
#ifndef OFFGAUGE_MODEL_KERNEL_LOCALITY_H
#define OFFGAUGE_MODEL_KERNEL_LOCALITY_H

#include "model/kernel/code.h"
#include "model/kernel/groups.h"

enum beyond { BEYOND_L2, BEYOND_LLC, BEYOND_COUNT };

/* One array in one direction. Reads count whole memory granules, and writes whole sectors. */
struct flow {
    double exact;                  /* distinct bytes */
    double footprint;              /* the granules or sectors that hold them */
    double lines;                  /* the same in whole lines; only for writes */
    double first;                  /* the part of the footprint that the launch does not make itself */
    double in_step;                /* what would move if only threads in step shared data */
    double repeated[BEYOND_COUNT]; /* moved again, since the cache lost it during the launch */
    double lockstep[BEYOND_COUNT]; /* the part of that which it would keep if a wave's warps drifted apart */
};

struct array_locality {
    struct flow flows[DIRECTION_COUNT];
};

struct locality {
    struct array_locality *arrays; /* one for each of the nest's */
    double footprint;              /* of all arrays */
    double streams;                /* separate places in memory that a wave works through */
};

struct locality locality_analyse(struct arena *arena, const struct nest *nest, const struct launch *launch,
                                 const struct grid *grid, const struct loop_schedule *schedules,
                                 group_list groups);

/* A copy without what only lockstep loses. False if there is none of that. */
bool locality_drifting(struct arena *arena, const struct nest *nest, const struct locality *locality,
                       struct locality *drifting);

/* The share of data that has left the caches once `distance` other bytes have been touched. */
double locality_miss_share(const struct target *target, enum beyond cache, double distance);

#endif
