/* Everything that is worked out on the way to a kernel's time, in the order in which it is worked out. */
#ifndef OFFGAUGE_MODEL_KERNEL_MODEL_H
#define OFFGAUGE_MODEL_KERNEL_MODEL_H

#include "model/kernel/code.h"
#include "model/kernel/locality.h"
#include "model/kernel/replay.h"

/* What holds for all launches. Request costs are those of the heaviest. */
struct kernel_model {
    struct nest nest;
    struct launch_set launches;
    struct block_shape block;
    const double *divergence;
    const struct scatter *scatters;
    const struct segment_code *code;
    const struct request_cost *requests;
};

struct launch_model {
    const struct launch *launch;
    struct grid grid;
    struct executions executions;
    const struct loop_schedule *schedules;
    struct locality locality;
};

struct array_traffic {
    double l2_read;            /* bytes that units fetch */
    double partial_sectors;    /* that units write */
    double read[BEYOND_COUNT]; /* bytes, without fills */
    double written[BEYOND_COUNT];
    double filled[BEYOND_COUNT]; /* read only because sectors are partly written */
};

/* Depends also on what the caches hold as the launch starts. */
struct traffic {
    struct array_traffic *arrays;                     /* one for each of the nest's */
    double read[BEYOND_COUNT], written[BEYOND_COUNT]; /* of all arrays, fills included */
    double compulsory[BEYOND_COUNT][DIRECTION_COUNT]; /* the same if each distinct byte moved once */
};

/* How long ago an array was last used. */
struct warmth {
    double others;      /* bytes touched since, less the kernel's mean footprint: each launch adds its own */
    double fresh_share; /* of it that the launch before did not touch */
    double fresh_distance; /* bytes touched since that share was used */
};

/* One entry for each of the nest's arrays. */
struct warmth *warmth_measure(struct arena *arena, const struct nest *nest, const struct reuse *reuse);

/* With `warmth` NULL the caches hold nothing. */
struct traffic traffic_count(struct arena *arena, const struct kernel_model *kernel,
                             const struct launch_model *launch, const struct warmth *warmth);

/* The bounds of one launch, in cycles. A unit's link to L2 has one of its own here. */
struct bounds {
    double compute, l1, port, l2, llc, dram, atomics, latency, dispatch;
};

struct bounds bounds_direct(const struct kernel_model *kernel, const struct launch_model *launch,
                            const struct traffic *traffic);
/* None is above its value in `direct`. */
struct bounds bounds_ideal(const struct kernel_model *kernel, const struct launch_model *launch,
                           const struct traffic *traffic, const struct bounds *direct);
double bounds_combine(const struct bounds *bounds);

/* Instructions in one loop, without the loops inside it. */
struct instructions loop_instructions(const struct kernel_model *kernel, const struct launch_model *launch,
                                      uint32_t index, enum scope scope);
/* The time for which one request holds its unit's link to L2. */
double request_port_cycles(const struct target *target, const struct request_cost *cost);

double latency_direct(const struct kernel_model *kernel, const struct launch_model *launch,
                      const struct traffic *traffic);
double latency_ideal(const struct kernel_model *kernel, const struct launch_model *launch);

#endif
