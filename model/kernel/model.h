/* Everything that is worked out on the way to a kernel's time, in the order in which it is worked out. */
#ifndef OFFGAUGE_MODEL_KERNEL_MODEL_H
#define OFFGAUGE_MODEL_KERNEL_MODEL_H

#include "model/kernel/code.h"
#include "model/kernel/conflicts.h"
#include "model/kernel/locality.h"
#include "model/kernel/spills.h"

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

/* Fails as kernel_estimate does. */
bool kernel_model_build(struct arena *arena, const struct profile *profile, const struct target *target,
                        const struct kernel_request *request, struct kernel_model *kernel,
                        struct error *error);

struct launch_model {
    const struct launch *launch;
    struct grid grid;
    struct executions executions;
    const struct loop_schedule *schedules;
    struct locality locality;
    const struct array_conflicts *conflicts;
    struct spills spills;
};

struct launch_model launch_model_build(struct arena *arena, const struct kernel_model *kernel,
                                       const struct launch *launch);

struct array_traffic {
    double l2_read;            /* bytes that units fetch */
    double l2_written;         /* and that they send */
    double not_near;           /* of its first touches, those that a split L2 has no near copy of */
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
    double charged[BEYOND_COUNT][DIRECTION_COUNT]; /* the same as `read` and `written`, times the conflicts */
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

/* The time of warps that have their unit to themselves, in cycles. */
struct waits {
    double block;         /* to start a block, and to combine its values */
    double longest, mean; /* of one warp */
    double loading;       /* the part of `longest` in which it waits for loads */
    double ramp;          /* until the launch's first loads are back */
};

struct waits latency_measure(const struct kernel_model *kernel, const struct launch_model *launch,
                             const struct traffic *traffic);

struct demand {
    struct instructions instructions; /* of the busiest unit's warps */
    double imbalance;                 /* its busiest scheduler's warps, over the mean */
    struct request_cost unit;         /* summed over its requests */
    double l2_read, l2_written;       /* bytes, times what conflicts and partial writes cost */
    double atomic_requests, atomic_cycles;
    double block_atomics; /* that end the blocks of a reduction, and must take turns */
    struct waits waits;
};

struct demand demand_count(const struct kernel_model *kernel, const struct launch_model *launch,
                           const struct traffic *traffic);

/* The bounds of one launch, in cycles. A unit's link to L2 has one of its own here. */
struct bounds {
    double compute, l1, port, l2, llc, dram, atomics, latency, dispatch;
    double ramp; /* the part of `latency` before the first data arrives, which nothing overlaps */
};

struct bounds bounds_direct(const struct kernel_model *kernel, const struct launch_model *launch,
                            const struct traffic *traffic, const struct demand *demand);
/* None is above its value in `direct`. */
struct bounds bounds_ideal(const struct kernel_model *kernel, const struct launch_model *launch,
                           const struct traffic *traffic, const struct bounds *direct);
/* Bounds that are close to each other hinder each other. Both exponents were fitted on microbenchmarks. */
static const double THROUGHPUT_EXPONENT = 8.3, LATENCY_EXPONENT = 3.8;

/* All but compute and latency, combined. */
double bounds_throughput(const struct bounds *bounds);
double bounds_combine(const struct bounds *bounds);

/* Instructions in one loop, without the loops inside it. */
struct instructions loop_instructions(const struct kernel_model *kernel, const struct launch_model *launch,
                                      uint32_t index, enum scope scope);
double requests_of(const struct launch_model *launch, const struct nest_access *access, enum scope scope);
/* Of the arrays that threads share. */
double distinct_bytes(const struct kernel_model *kernel, const struct launch_model *launch,
                      enum direction direction);
/* The words that warps store for want of registers, and later load. */
double spilled_words(const struct kernel_model *kernel, const struct launch_model *launch, enum scope scope);
/* How much longer memory takes for serving that many places at once. */
double dram_stream_factor(const struct target *target, double streams);
/* The time for which one request holds its unit's link to L2. */
double request_port_cycles(const struct target *target, const struct request_cost *cost);

double latency_ideal(const struct kernel_model *kernel, const struct launch_model *launch);

/* What the host's clock sees on top of a kernel's own time. */
double launch_seconds(const struct nest *nest, enum launch_mode mode, double kernel_seconds);

#endif
