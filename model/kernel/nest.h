/* A loop nest as a GPU compiler would see it under one mapping: which loops are threads, and what becomes of
 * each access. Nothing here depends on the launch. Its lists refer to each other by their own indices. */
#ifndef OFFGAUGE_MODEL_KERNEL_NEST_H
#define OFFGAUGE_MODEL_KERNEL_NEST_H

#include "model/kernel.h"

enum { NEST_NONE = UINT32_MAX };

/* first up to, and without, end. */
struct range {
    uint32_t first, end;
};

struct nest_loop {
    const struct node *node;
    uint32_t parent; /* NEST_NONE for the first */
    uint32_t end;    /* the loops from the next one up to here lie inside it */
    bool threaded;
    struct range segments, accesses; /* its own */
    uint32_t header;                 /* the segment that runs most often, or NEST_NONE */
};

struct nest_segment {
    const struct segment *segment;
    uint32_t loop;
};

enum request_kind {
    REQUEST_NONE, /* kept in a register, folded into an atomic, or left to the host */
    REQUEST_LOAD,
    REQUEST_STORE,
    REQUEST_ATOMIC,
};

struct nest_access {
    const struct access *access;
    uint32_t loop, segment, array;
    uint32_t
        levels; /* those of the profile's that it varies with: all, or all but its loop's if it is hoisted */
    enum request_kind kind;
    uint32_t drawn_levels; /* a bit for each level in the kernel whose iterations go to unrelated places */
    bool irregular;        /* between lanes, or between iterations of one thread */
    bool scalar;           /* a load that all threads share, on a target with a unit for those */
    double bytes;          /* for one lane in one execution */
    uint32_t width;        /* bytes for one lane in one request */
    /* Requests in one execution: many for a memcpy, a fraction where iterations share one, and 0 where it has
     * been merged into a neighbour's. */
    double requests;
};

struct nest_array {
    uint32_t id;
    uint32_t family;      /* the first of the arrays that trade places through swapped pointers */
    double bytes;         /* allocated */
    double private_bytes; /* of each thread's own copy; 0 for a shared array */
    bool in_registers;
};

struct id_pair {
    uint32_t id, index;
};

/* From the profile's indices to the nest's, sorted by the first. */
typedef LIST(struct id_pair) id_map;

struct nest {
    const struct profile *profile;
    const struct target *target;
    uint32_t collapse;            /* the first `collapse` loops are the threaded ones, outermost first */
    uint32_t across_lanes;        /* the threaded loop that the grid has innermost */
    uint32_t first_level;         /* the level of the first loop */
    LIST(struct nest_loop) loops; /* depth first */
    LIST(struct nest_segment) segments;
    LIST(struct nest_access) accesses;
    LIST(struct nest_array) arrays;
    id_map loop_ids, segment_ids, access_ids, array_ids;

    uint32_t registers;      /* that a thread would like */
    uint32_t reduced_words;  /* of all values that threads combine */
    bool reduces_whole_grid; /* some of them over every thread, with a result for the host */
};

/* The collapse must be within kernel_collapse_limit. */
struct nest nest_build(struct arena *arena, const struct profile *profile, const struct target *target,
                       uint32_t node, struct mapping mapping);

/* Decides each access's kind, width and requests, and the registers. Part of nest_build. */
void nest_compile(struct nest *nest);

/* What its values need, with those of the loops inside it, but without private arrays. */
double nest_loop_registers(const struct nest_loop *loop);

/* NEST_NONE where `id` is not in the nest. */
uint32_t id_map_find(const id_map *map, uint32_t id);

/* The innermost threaded loop, whose iterations lie across lanes. */
static inline const struct nest_loop *nest_lane_loop(const struct nest *nest)
{
    return &nest->loops.items[nest->collapse - 1];
}

#endif
