/* What a projection needs to know of a profile, whatever the target. It is worked out once. */
#ifndef OFFGAUGE_MODEL_PROJECTION_PROGRAM_H
#define OFFGAUGE_MODEL_PROJECTION_PROGRAM_H

#include "model/projection/timeline.h"
#include "profile/summary.h"

#define NO_LOOP UINT32_MAX

/* A source loop, which is what a port turns into a kernel: in all its call contexts, or in none. */
struct program_loop {
    struct source_loop source; /* its nodes leave out those that lie inside another of them */
    double host_seconds;       /* for planning only: see planning_host_seconds */
    double cpu_seconds;        /* measured, or NAN */
    /* A call inside it that a GPU cannot make; NULL if there is none. */
    const struct outside_call *obstacle;
    bool traced;     /* nearly all its iterations ran in contexts whose footprints are known */
    uint32_t parent; /* the loop around its heaviest context, or NO_LOOP */
};

struct program {
    const struct profile *profile;
    LIST(struct program_loop) loops; /* sorted by place */
    index_list hottest;              /* all loops */
    uint32_t *loop_of;               /* for each node; NO_LOOP for the root */
    const double *host_seconds;      /* for each node */
    double unlooped_seconds;         /* the CPU time outside all loops; NAN if it is unknown */
    const struct timeline *timelines;
};

/* Keeps the pointer to the profile. */
struct program program_from(struct arena *arena, const struct profile *profile);

/* Whether its iterations may run together: parallel, or so with reductions or atomics. */
bool verdict_allows_threads(const struct verdict *verdict);

/* Whether it could be a kernel as it is written. */
bool loop_portable(const struct program_loop *loop);

#endif
