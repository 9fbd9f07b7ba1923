/* The values that do not fit a thread's registers, and go to local memory. */
#ifndef OFFGAUGE_MODEL_KERNEL_SPILLS_H
#define OFFGAUGE_MODEL_KERNEL_SPILLS_H

#include "model/kernel/grid.h"
#include "model/kernel/replay.h"

struct spills {
    double words;                    /* of one thread */
    double *loop_words;              /* for each loop: those that an iteration stores once and loads once */
    struct request_cost load, store; /* of one word, by one warp */
    double resident_bytes;           /* of all the threads that run at one time */
};

struct spills spills_measure(struct arena *arena, const struct nest *nest, const struct grid *grid);

#endif
