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
    bool shared; /* by several calls, as in recursion */
    uint64_t traced_recursions;
    bool counting; /* it has no counting version, and was entered during a stretch: its hooks do nothing */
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
    struct family *family;       /* the arrays that it allocated */
    struct call *outer_host;     /* while it is its thread's host */
    struct library_use *library; /* for MPI and BLAS, once it has run */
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
    uint64_t time, timed_count, stretches;       /* see timing.c */
    uint64_t outside_nanoseconds, outside_calls; /* of traced calls of code that was not instrumented */
};

struct probe_share {
    struct tally *tally;
    uint64_t bytes;
    uint64_t left_at; /* when the probe last moved on to another array */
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
    level_mask affine;                /* in whose indices the compiler saw it to be affine */
    bool reads_earlier;               /* it has loaded what was not written in its own loop's call */
    bool is_operand;                  /* an escape whose extent is known */
    uint32_t id;
    uint64_t traced;
    uint64_t length;                  /* its last, in bytes */
    uint64_t resized_at, switched_at; /* when it last had another length, and another array */
    int64_t lowest, highest;          /* of the offsets that it touched */
    int64_t recent[WINDOW_STEPS];
    struct fit fit;
    struct piece *piece;
    LIST(struct probe_share) shares;
};

/* What one call of a loop has done to an array. */
struct tally_level {
    struct footprint bytes; /* once the call ends; until then, what tally.fresh held before it */
    bool overwritten;
    bool scratch; /* overwritten, or a variable of the iteration's own */
    bool renewed; /* allocated and freed within an iteration */
    uint64_t rewritten,
        rewritten_in; /* bytes of earlier iterations overwritten in the iteration of this time */
    struct use *use;  /* the last that it was added to */
};

/* An array, as one thread sees it. */
struct tally {
    struct shared_array *array;
    uint32_t id;
    uint64_t touched_at, born_at;
    uint64_t unseen_store_at; /* when counting code may last have written it */
    uint64_t capacity, reach; /* the most bytes that it has held, and the end of its offsets */
    struct footprint fresh[PROFILE_LEVELS + 1]; /* see footprint_from */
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
    struct footprint counted; /* the largest of the calls that were traced whole */
    UT_hash_handle hh;
};

struct time_span {
    uint64_t start, end;
    uint64_t closed; /* when the call ended */
};

/* A loop in one context: a node of the profile. */
struct loop {
    const struct site_region *site; /* NULL for the root */
    struct context *context;
    struct loop *parent;
    uint64_t key;
    uint32_t id, depth;
    bool folded;
    bool selected;         /* see selection.h */
    const char *marked_by; /* as in struct node, or NULL */
    const uint64_t *calls, *iterations;
    LIST(struct piece *) pieces; /* its own and those below it, oldest first */
    LIST(struct probe *) probes; /* likewise */

    uint64_t traced_calls, fewest_trips, most_trips;
    struct fit trips;
    LIST(struct guard *) guards;
    struct verdict dependence;        /* the first that was seen, if its cause is set */
    LIST(struct time_span) leftovers; /* calls, up to their last iteration, that overwrote and left values */
    struct probe *leftover_store;

    /* What budgeted tracing knows of it. */
    uint64_t work, traced_events, sampled_events; /* in its traced calls */
    uint64_t estimate_events;                     /* what working out its footprints has cost */
    uint64_t whole_left;                          /* of an allowance to trace it whole */
    uint32_t novelties;
    bool swaps_arrays; /* an access in it has used more than one */
    bool branches;     /* it holds work under a condition */
    bool ragged;       /* the trips of a loop inside it vary */
    bool irregular, traced_whole_once, paired_once;
    bool unsteady;                  /* what its affine addresses take to be fixed has changed */
    bool compared_whole_iterations; /* two in a row were traced whole */
    bool skipped_work;              /* some call was incomplete */
    bool partly_tested;
    const struct probe *doubted; /* a store whose pattern allows a dependence that was not ruled out */

    uint64_t recorded_calls, recorded_work,
        largest_recorded_work; /* of the calls whose footprints are known */
    uint64_t complete_work;    /* of the largest that was traced whole */
    uint64_t footprint_read, footprint_written;
    LIST(struct use *) uses;
    LIST(struct child_order) orders;
    uint64_t childless_iterations;
    bool orders_incomplete;
    struct strata samples, windows;
};

/* Events: accesses, iterations and calls. */
struct spending {
    uint64_t traced, skipped;
    uint64_t chosen;   /* of those traced: see budget.h */
    uint64_t analysis; /* the runtime's other work, in events that would cost as much */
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

    bool incomplete, iteration_incomplete;  /* some of it ran in counting code */
    bool skipped_iterations, after_stretch; /* of its own: in this call, and just now */
    bool previous_complete;
    bool sampling_next;
    bool chosen, in_sample, resuming; /* why the current iteration is traced */
    uint64_t whole_until, sampled_events;
    struct spending at_call, at_iteration;
};

enum { MARK_NAME_BYTES = 256 };

/* A call of offgauge_begin or offgauge_end. */
struct mark {
    const struct site_call *site;
    bool begins;
    bool selects; /* collection is limited to its region, or to one around it */
    char name[MARK_NAME_BYTES];
};

struct thread {
    /* Hooks do nothing while it is busy, in case a signal handler or an allocator is instrumented too. */
    atomic_bool busy, stopped;
    int *errno_location, saved_errno;
    bool outside; /* the last traced call went to code that was not instrumented */
    bool exhaustive;
    const char *only; /* see selection.h */
    LIST(struct mark) open_marks, stray_marks;
    level_mask sequential; /* the levels that need no more tests */
    struct {
        bool open, own_iterations;
        uint64_t started; /* nanoseconds */
        count_list before;
    } stretch;
    struct {
        pid_t id;
        uint64_t began,
            queued; /* nanoseconds: when counting began, and its wait for a processor until then */
    } task;
    struct spending spent;
    uint64_t range_events; /* what long copies and fills have cost */
    uint64_t call_events;  /* the tests of short calls */
    uint64_t pair_events;  /* and pairs of iterations beyond the allowance for all loops */

    uint64_t blind_at;        /* when any array may last have been written unseen */
    uint64_t outside_started; /* nanoseconds; 0 unless a call that is being timed is under way */
    const struct call
        *counted_call; /* under way between two readings of counters, with no call back so far */
    struct position now;
    struct level *level; /* the innermost; at depth 0, the root's */
    struct call *call;   /* the last that was traced */
    bool call_pending;   /* its callee is instrumented, and has not begun yet */
    struct call *host;   /* the innermost call under way of code that may call back, or `start` */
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

static inline uint64_t scale(uint64_t value, uint64_t times, uint64_t over)
{
    return (uint64_t)((unsigned __int128)value * times / over);
}

static inline bool loop_contains(const struct loop *outer, const struct loop *inner)
{
    while (inner->depth > outer->depth)
        inner = inner->parent;
    return inner == outer;
}

static inline bool known_sequential(const struct loop *loop)
{
    return loop->dependence.cause != CAUSE_NONE;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `level` is a name to declare
#define EACH_LEVEL(level, mask)                                                                      \
    for (unsigned rest_ = (mask), level = 0; rest_ && ((level = (unsigned)__builtin_ctz(rest_)), 1); \
         rest_ &= rest_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

#endif
