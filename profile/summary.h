/* Totals that are derived from a profile's tree. */
#ifndef OFFGAUGE_PROFILE_SUMMARY_H
#define OFFGAUGE_PROFILE_SUMMARY_H

#include "profile/profile.h"

/* Nested loops and callees included. */
struct work {
    uint64_t fp64_flops, fp32_flops, bytes_loaded, bytes_stored;
    uint64_t ops[OP_COUNT];
};

/* One entry for each node. Regions have only operations here, with those of unknown precision as fp64 and
 * unknown ones as 0: show their readings instead. */
struct work *profile_work(struct arena *arena, const struct profile *profile);

/* One source loop, over all its call contexts. */
struct source_loop {
    struct place place;
    index_list nodes;
    uint32_t depth; /* the least of its contexts, from 1 */
    uint64_t calls, iterations;
    bool measured; /* false if it ran too deep in a nest to be followed: work and footprints are unknown */
    struct work work;
    bool has_footprints; /* false if no call was traced */
    uint64_t footprint_read, footprint_written;
    struct verdict verdict; /* the most restrictive of its contexts */
    double cpu_seconds;     /* as in struct node */
    uint64_t cpu_samples;
    enum scaling scaling;  /* the least certain of its contexts */
    const char *doubt;     /* as in struct node */
    const char *marked_by; /* as in struct node, of its first context that has one; NULL if none */
};

typedef LIST(struct source_loop) source_loop_list;

/* Sorted by place. */
source_loop_list profile_source_loops(struct arena *arena, const struct profile *profile);

void library_work_add(struct library_work *sum, const struct library_work *more);

/* The sum over all calls of one effect. */
struct library_work profile_library_work(const struct profile *profile, enum effect effect);

/* The verdict that holds for a loop when each of two sets of its calls has one. */
struct verdict verdict_combine(struct verdict a, struct verdict b);

#endif
