/* The threads of one launch, in blocks and waves. */
#ifndef OFFGAUGE_MODEL_KERNEL_GRID_H
#define OFFGAUGE_MODEL_KERNEL_GRID_H

#include "model/kernel/launch.h"
#include "model/occupancy.h"

/* The same for every launch of a kernel. */
struct block_shape {
    uint32_t size[3];    /* each at least 1 */
    uint32_t dimensions; /* with 1, the threaded loops are numbered as one */
    uint32_t threads;
    uint32_t registers; /* for each thread: fewer than it would like, if the block would not fit otherwise */
    struct occupancy occupancy;
};

/* Fails for a block that the target or the mapping cannot have. A default block suits `launch`. */
bool block_shape_choose(const struct nest *nest, const struct launch *launch, const uint32_t wanted[3],
                        struct block_shape *shape, struct error *error);

struct grid {
    struct block_shape block;
    double trips[PROFILE_LEVELS];  /* of each threaded loop, outermost first; whole, and at least 1 */
    double size[3], tiles[3];      /* threads and blocks along each dimension of the block */
    double threads, blocks, warps; /* without the warps that lie wholly outside the grid */
    double block_warps;            /* the same in the fullest block */
    double unit_blocks;            /* that the busiest unit runs in all */
    double resident_blocks;        /* that it runs at once */
    double waves;
    /* A reduction over the whole grid starts only the blocks that can be resident, and they loop. */
    double started_blocks;
};

struct grid grid_lay_out(const struct nest *nest, const struct launch *launch,
                         const struct block_shape *block);

/* The iteration of each threaded loop that a thread runs. False if it lies outside the grid. */
bool grid_locate(const struct nest *nest, const struct grid *grid, double block, uint32_t thread,
                 uint64_t *iterations);

/* How many iterations of each threaded loop the first `blocks` blocks span. */
void grid_span(const struct nest *nest, const struct grid *grid, double blocks, double *iterations);

#endif
