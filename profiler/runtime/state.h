/* What the runtime keeps for one thread. Threads share only the registry of memory (objects.h).
 *
 * Time here is a logical clock that ticks when a loop, an iteration or a variable begins. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_STATE_H
#define OFFGAUGE_PROFILER_RUNTIME_STATE_H

#include "profile/profile.h"
#include "profiler/runtime/abi.h"
#include "profiler/runtime/fit.h"
#include "profiler/runtime/strata.h"

#include <stdatomic.h>
#include <uthash.h>

/* Bit l stands for the loop at level l. */
typedef uint16_t level_mask;

/* A function in one call context. */
struct context {
    const struct site_function *function;
    struct call *caller;
    uint64_t key;
    uint32_t calls_since_loop;
    struct loop **loops;   /* for each region but the body */
    struct loop **owners;  /* for each region: the loop that its work counts in */
    struct piece *pieces;  /* for each segment */
    struct probe **probes; /* for each access; NULL until it is seen */
    struct call *calls;
    struct local *locals;
    struct thread *thread; /* just before the counters; NULL for idle ones */
    uint64_t counters[];
};

struct call {
    const struct site_call *site; /* NULL where a thread starts */
    struct context *context;
    struct loop *owner;
    LIST(struct context *) callees;
    struct family *family; /* the arrays that it allocated */
    const void *last_target;
    bool last_outside; /* whether last_target is code that was not instrumented */
    uint64_t outside;  /* traced calls that went to such code */
};

/* A segment in one context. */
struct piece {
    const struct site_segment *site;
    struct context *context;
    struct loop *owner;
    const uint64_t *count;
    uint32_t id, first_access, access_count;
    struct guard *guard;
};

struct probe_share {
    struct tally *tally;
    uint64_t bytes;
};

/* An access in one context. */
struct probe {
    struct view *view; /* that it hit last */
    struct tally *tally;
    struct probe_share *share;
    const struct site_access *site;
    struct loop *owner, *after;
    level_mask tested;                /* the loops in whose iterations it runs */
    level_mask updates;               /* for which it is an update */
    level_mask steers;                /* whose bound or step it loads */
    level_mask conflicts, overwrites; /* at which it met another iteration's update, or plain store */
    uint32_t id;
    uint64_t traced;
    int64_t recent[WINDOW_STEPS];
    struct fit fit;
    struct piece *piece;
    LIST(struct probe_share) shares;
};

/* What one call of a loop has done to an array. */
struct tally_level {
    struct footprint bytes;
    bool scratch, overwritten;
    uint64_t rewritten,
        rewritten_in; /* bytes of earlier iterations overwritten in the iteration of this time */
    struct use *use;  /* the last that it was added to */
};

/* An array, as one thread sees it. */
struct tally {
    struct shared_array *array;
    uint32_t id;
    uint64_t touched_at, born_at;
    uint64_t capacity;
    LIST(struct loop *) leftover_loops; /* that left values of early iterations in what looks like scratch */
    struct tally_level levels[PROFILE_LEVELS];
    UT_hash_handle hh;
};

struct use {
    struct use_key {
        struct loop *loop;
        struct tally *tally;
    } key;
    struct array_use value;
    UT_hash_handle hh;
};

struct time_span {
    uint64_t start, end;
};

/* A loop in one context: a node of the profile. */
struct loop {
    const struct site_region *site; /* NULL for the root */
    struct context *context;
    struct loop *parent;
    uint64_t key;
    uint32_t id, depth;
    bool folded;
    const uint64_t *calls, *iterations;
    LIST(struct piece *) pieces; /* its own and those below it, oldest first */
    LIST(struct probe *) probes; /* likewise */

    uint64_t traced_calls, fewest_trips, most_trips;
    struct fit trips;
    LIST(struct guard *) guards;
    struct verdict dependence;        /* the first that was seen, if its cause is set */
    LIST(struct time_span) leftovers; /* calls, up to their last iteration, that overwrote and left values */
    struct probe *leftover_store;

    uint64_t footprint_read, footprint_written;
    LIST(struct use *) uses;
    LIST(struct child_order) orders;
    uint64_t childless_iterations;
    bool orders_incomplete;
    struct strata samples, windows;
};

/* A call of a loop that is under way. */
struct level {
    struct loop *loop, *last_child;
    uint64_t iterations_before; /* the loop's counter when the call began */
    bool iterating;
    index_list children; /* entered in this iteration */
    LIST(struct tally *) touched;
    struct stratum *sample, *window; /* being recorded, or NULL */
    count_list before_call;          /* the counters of the loop's pieces */
    struct window_draft *draft;
};

struct thread {
    /* Hooks do nothing while it is busy, in case a signal handler or an allocator is instrumented too. */
    atomic_bool busy, stopped;
    int *errno_location, saved_errno;
    bool outside; /* the last traced call went to code that was not instrumented */
    struct position now;
    struct level *level;                     /* the innermost; at depth 0, the root's */
    struct call *call;                       /* the last that was traced */
    struct level levels[PROFILE_LEVELS + 1]; /* the root's first, so level l is at l + 1 */

    struct arena arena;
    struct call start;
    LIST(struct context *) contexts;
    LIST(struct loop *) loops;
    LIST(struct probe *) probes; /* from 1 */
    LIST(struct tally *) tallies;
    uint32_t piece_count;
    bool out_of_loops;
    struct tally *tally_table;
    struct use *use_table;
    struct views *views;
    struct thread *next;
};

static inline struct level *level_at(struct thread *thread, uint32_t level)
{
    return &thread->levels[level + 1];
}

/* The outermost `count` levels. */
static inline level_mask first_levels(uint32_t count)
{
    return (level_mask)((1U << count) - 1);
}

static inline bool known_sequential(const struct loop *loop)
{
    return loop->dependence.cause != CAUSE_NONE;
}

#define EACH_LEVEL(level, mask)                                                                      \
    for (unsigned rest_ = (mask), level = 0; rest_ && ((level = (unsigned)__builtin_ctz(rest_)), 1); \
         rest_ &= rest_ - 1)

#endif
