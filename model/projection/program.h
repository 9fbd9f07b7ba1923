/* What a projection needs to know of a profile, whatever the target. It is worked out once. */
#ifndef OFFGAUGE_MODEL_PROJECTION_PROGRAM_H
#define OFFGAUGE_MODEL_PROJECTION_PROGRAM_H

#include "model/projection/timeline.h"
#include "profile/summary.h"

#define NO_LOOP UINT32_MAX

enum assumption { ASSUME_NOTHING, ASSUME_PARALLEL, ASSUME_DEPENDENT, ASSUME_EXCLUDED, ASSUMPTION_COUNT };

/* A source loop, which is what a port turns into a kernel: in all its call contexts, or in none. */
struct program_loop {
    struct source_loop source; /* its nodes leave out those that lie inside another of them */
    double host_seconds;       /* for planning only: see planning_host_seconds */
    double cpu_seconds;        /* measured, or NAN */
    /* Where this is not a loop but a call of BLAS, which a port replaces by a GPU library's: its name. */
    const char *routine;
    /* Where it is a counted region: its name, and the clauses of model/region.h. */
    const char *region, *region_unportable, *region_unpriceable;
    /* A call inside it that a GPU cannot make; NULL if there is none. */
    const struct outside_call *obstacle;
    bool traced; /* nearly all its iterations ran in contexts whose footprints are known */
    enum assumption assumption;
    bool held_back;  /* it is excluded, or lies around or always inside a loop that is */
    uint32_t parent; /* the loop around its heaviest context, or NO_LOOP */
};

struct program {
    /* All indices refer to this one. Each call of BLAS has a node of its own at the
     * end, an MPI job has its slowest rank's times, and what-ifs are applied. */
    const struct profile *profile;
    const struct profile *measured;  /* the one given */
    LIST(struct program_loop) loops; /* sorted by place */
    index_list hottest;              /* all loops */
    uint32_t *loop_of;               /* for each node; NO_LOOP for the root */
    const double *host_seconds;      /* for each node */
    const double *nominal_seconds;   /* for each node: see nominal_host_seconds */
    double unlooped_seconds;         /* the CPU time outside all loops; NAN if it is unknown */
    /* The outermost host loop that repeats the most parallel work: time steps, solver iterations or frames.
     * PROFILE_ROOT if there is none. */
    uint32_t step_node;
    const struct timeline *timelines;
};

/* Keeps pointers into the profile. */
struct program program_from(struct arena *arena, const struct profile *profile);

/* A copy that owns its lists of nodes, segments and accesses, and shares the lists inside those. */
struct profile *profile_to_change(struct arena *arena, const struct profile *profile);

/* For a profile that is already a program's own, and has been changed. `assumptions` has one for each loop,
 * or is NULL. */
struct program program_describe(struct arena *arena, const struct profile *profile,
                                const enum assumption *assumptions);

/* Whether its iterations may run together: parallel, or so with reductions or atomics. */
bool verdict_allows_threads(const struct verdict *verdict);

/* Whether its obstacle stands, which it may not in a loop that is assumed parallel. */
bool loop_obstructed(const struct program_loop *loop);

/* Whether it could be a kernel as it is written, or as it is assumed to be. */
bool loop_portable(const struct program_loop *loop);

/* Whether the profile cannot tell if it could be a kernel. */
bool loop_undecided(const struct program_loop *loop);

#endif
