/* A profile describes one run of a program and names no GPU.
 *
 * It is a tree of loops by call context. Functions have no nodes: what a callee does belongs to the loop
 * that called it. Nodes, segments, accesses and arrays are flat lists that refer to each other by index.
 *
 * A node of depth d has d "levels": level 0 is its outermost enclosing loop and level d - 1 is the node
 * itself. A loop's index counts its iterations from 0 in steps of 1, whatever the source variable does. */
#ifndef OFFGAUGE_PROFILE_PROFILE_H
#define OFFGAUGE_PROFILE_PROFILE_H

#include "base/arena.h"
#include "profile/counted.h"
#include "profile/vocabulary.h"

#include <stdint.h>

enum {
    PROFILE_ROOT = 0,    /* the node for the code outside all loops: one call of one iteration */
    PROFILE_LEVELS = 16, /* deeper loops are folded */
    WINDOW_LANES = 64,   /* iterations in a full window */
    WINDOW_STEPS = 4,    /* offsets kept for each iteration of a window */
};

typedef LIST(uint32_t) index_list;
typedef LIST(uint64_t) count_list;

/* How a value moves when one level's index grows by 1 and the levels inside it start again. */
struct stride {
    int64_t step;           /* the commonest change */
    uint64_t seen, matched; /* changes observed, and how many equalled `step`. With none seen, step is 0 */
};

/* value = base + the sum of step x index over the levels, as far as each stride is regular. */
struct pattern {
    int64_t base;
    LIST(struct stride) strides; /* outermost first */
};

/* The blocks that one call stack allocated, or one variable. Offsets count from its start. */
struct array {
    uint64_t key; /* the same in every run of one build */
    const char *name;
    struct place place; /* where it is allocated or declared */
    enum storage storage;
    uint32_t ordinal; /* among the blocks of that call stack that are live together */
    bool pooled;      /* many blocks, such as the rows of a matrix, laid end to end */
    uint64_t bytes;   /* the most that it ever held */
};

/* Straight-line code, after inlining, store forwarding and hoisting, and before unrolling or vectorising.
 * Everything but `count` describes one execution. */
struct segment {
    uint64_t key;
    uint32_t node;
    uint64_t count;
    bool per_call;                   /* hoisted or sunk: runs around the node's iterations, not in them */
    uint32_t fp64_flops, fp32_flops; /* of the source as written: + - x / count 1 each */
    uint32_t ops[OP_COUNT];
    uint32_t three_register_ops; /* fused operations with three distinct operands, none a constant */
    /* What it adds to the iteration's longest chain of dependent operations, and to the number of times
     * that the iteration must wait for memory. Sum them over the segments that run. */
    uint32_t chain[OP_COUNT];
    uint32_t stages;
    /* An index guard such as `if (j > k)`: in every call where the segment ran, it ran from iteration
     * guard_first to guard_last. Both are patterns over the enclosing levels. Kept where guard_first is
     * affine and the segment skips some iterations but none between the two. */
    bool has_guard;
    struct pattern guard_first, guard_last;
};

struct array_share {
    uint32_t array;
    uint64_t bytes; /* moved in all, repeats included; 0 for an escape */
};

/* One load or store instruction in one context. It runs once each time that its segment does. */
struct access {
    uint64_t key;
    uint32_t segment;
    struct place place;
    const char *variable; /* the name that the source uses here */
    enum access_kind kind;
    enum update update; /* set on both the load and the store of `x = x op y` */
    bool floating;
    bool result_used; /* an atomic whose old value is used */
    uint32_t width;   /* bytes; 0 for memcpy and its kin with a run-time length, and for escapes */
    uint64_t bytes;   /* moved in all */
    uint32_t stage;   /* waits for memory that must end, within its iteration, before it can issue */
    /* On a store, bit l: this update met another iteration's update of the same address in the loop at level
     * l. With that loop's iterations on threads, it needs a reduction or an atomic: see array_use.sharing. */
    uint32_t conflict_levels;
    uint32_t array;                  /* at its last execution, which `pattern` is anchored to */
    struct pattern pattern;          /* byte offsets, with a stride for each of its node's levels */
    LIST(struct array_share) arrays; /* several when pointers are swapped */
    uint32_t after; /* the child loop that last ended before it in the iteration; PROFILE_ROOT if none */
};

/* What the iterations of a loop need, to run together, of an array that they touch. */
enum sharing {
    SHARING_PLAIN,
    SHARING_PRIVATE,   /* scratch: a copy for each thread */
    SHARING_REDUCTION, /* updates of a fixed address */
    SHARING_ATOMIC,    /* updates of addresses that vary and sometimes collide */
    SHARING_COUNT
};

/* Distinct bytes within one call of a loop, nested loops and callees included. */
struct footprint {
    uint64_t read, written;
    uint64_t exposed; /* read before the call wrote them: what must be copied in */
    uint64_t touched; /* read or written */
};

struct array_use {
    uint32_t array;
    enum sharing sharing;
    uint64_t calls;                  /* that touched it */
    struct footprint total, largest; /* summed over those calls, and the maximum of each field */
};

enum parallelism {
    PARALLELISM_UNKNOWN,
    PARALLELISM_PARALLEL,
    PARALLELISM_REDUCTION,
    PARALLELISM_ATOMIC,
    PARALLELISM_SEQUENTIAL,
    PARALLELISM_COUNT
};

enum evidence { EVIDENCE_SAMPLED, EVIDENCE_OBSERVED, EVIDENCE_PROVEN, EVIDENCE_COUNT };

enum cause {
    CAUSE_NONE,
    CAUSE_READ_AFTER_WRITE,  /* `second` reads what `first` wrote in an earlier iteration */
    CAUSE_WRITE_AFTER_READ,  /* `second` overwrites what `first` read in an earlier iteration */
    CAUSE_WRITE_AFTER_WRITE, /* iterations overwrite each other at `first`, and `second` uses the result */
    CAUSE_SCALAR,            /* `second` uses the value that `first` gave a variable an iteration earlier */
    CAUSE_EXIT,              /* data decides at `first` when the loop ends */
    CAUSE_IO,                /* for these three, `subject` is the function called at `first` */
    CAUSE_STATE,
    CAUSE_OPAQUE,
    CAUSE_UPDATE,        /* a reduction or atomic: `first` and `second` update one variable */
    CAUSE_ONE_ITERATION, /* no call had two iterations to compare */
    CAUSE_FOLDED,        /* see node.folded */
    CAUSE_UNTRACED,      /* what decides it, at `first`, ran only in iterations that were not traced */
    CAUSE_COUNT
};

struct verdict {
    enum parallelism parallelism;
    enum evidence evidence;
    enum cause cause;
    const char *subject; /* a variable, or a function */
    struct place first, second;
};

/* A reduction that is kept in a register. Those through memory are accesses. */
struct reduction {
    const char *variable;
    enum update update;
    uint32_t width;
    bool floating;
};

/* What calls of MPI or BLAS did, in all, and with counters those of unknown effect. */
struct library_work {
    double seconds; /* in the profiled run */
    bool sends;     /* MPI: the size of what it sends is known */
    uint64_t bytes_sent;
    uint64_t flops;   /* BLAS: twice the product of each call's dimensions */
    uint64_t m, n, k; /* of the largest call; 0 for one that the routine lacks */
    /* Of unknown effect: the calls round which counters were read. `flops` is scaled from them to all. */
    uint64_t counted_calls;
};

/* A call, made directly in a node, of a function that was not traced. */
struct outside_call {
    struct place place;
    const char *callee;
    enum effect effect;
    uint64_t count;
    struct library_work library; /* its arrays are the escapes at the same place */
};

/* The child loops that an iteration entered, in order, and how many iterations did just that. The host
 * code between them is the node's own accesses, placed by access.after. */
struct child_order {
    uint64_t iterations;
    index_list children;
};

struct node_count {
    uint32_t node;
    uint64_t calls, iterations;
};

struct segment_count {
    uint32_t segment;
    uint64_t count;
};

struct array_footprint {
    uint32_t array;
    struct footprint bytes;
};

/* All that one call of a loop did, for the node and everything below it. What is not listed is zero. */
struct call_sample {
    uint64_t weight;  /* the calls that it stands for; a node's weights add up to its calls */
    count_list index; /* of each enclosing loop */
    LIST(struct node_count) nodes;
    LIST(struct segment_count) segments;
    LIST(struct array_footprint) arrays;
};

struct lane_counts {
    uint32_t segment;
    count_list counts; /* executions in each iteration of the window; a single entry if all are equal */
};

struct lane_offsets {
    uint32_t access;
    /* [lane * WINDOW_STEPS + step]: the last executions in each iteration, oldest first, then -1 for none */
    LIST(int64_t) offsets;
};

/* Neighbouring iterations of one call, as the lanes of a warp would take them. It starts at a multiple of
 * WINDOW_LANES. It lists the segments, in the node or below, whose counts differ between the lanes of any
 * window, and the accesses that are irregular at the node's level or inside it. */
struct window {
    count_list index; /* of each level; the last is that of the first lane */
    uint32_t lanes;
    LIST(struct lane_counts) segments;
    LIST(struct lane_offsets) accesses;
};

/* How a loop's counts, those of the loops round it and those of the main loops inside it were found. */
enum scaling {
    SCALING_NONE,     /* measured: the profile is not scaled */
    SCALING_EXACT,    /* from formulae that give every run's counts exactly */
    SCALING_TREND,    /* from a trend that every run lies close to */
    SCALING_DOUBTFUL, /* from a trend that the runs do not bear out */
    SCALING_COUNT
};

/* One source loop in one call context. */
struct node {
    uint64_t key;
    uint32_t parent;
    struct place place; /* of the loop's keyword */
    uint32_t end_line;
    /* The calls, inlined or not, that lead from the parent's function to this loop's, outermost first. */
    LIST(struct place) path;
    /* Entered again by recursion, or deeper than PROFILE_LEVELS. It has calls and iterations and nothing
     * else: its work is counted in its parent. */
    bool folded;
    bool untraced; /* it ran only in counting code: its counts are exact, and its footprints unknown */

    uint64_t calls, iterations; /* an iteration is a body begun */
    uint64_t fewest_trips, most_trips;
    struct pattern trips; /* with a stride for each enclosing level */

    /* As a compiler sees it. */
    bool constant_trips;
    bool data_exit;             /* has an exit that depends on data, taken or not */
    bool aliasing;              /* a store in it may alias one of its loads in a later iteration */
    uint32_t live_words;        /* the peak of live values in 32-bit words, nested loops included */
    uint32_t carried[OP_COUNT]; /* the longest chain from one iteration to the next */

    struct verdict verdict;
    LIST(struct reduction) reductions;
    LIST(struct outside_call) outside_calls;

    uint64_t footprint_read, footprint_written; /* the largest of any call, over all arrays */
    LIST(struct array_use) uses;                /* empty for the root */

    LIST(struct child_order) orders; /* in order of first appearance */
    bool orders_incomplete;          /* there were more, or longer ones, than are kept */
    /* Spread evenly over the calls. Empty for a nest too large to sample: use the mean call then. */
    LIST(struct call_sample) samples;
    /* Spread evenly over the iterations. Empty where lanes do not differ, and for sequential loops. */
    LIST(struct window) windows;

    /* Wall-clock time, nested loops included. Meaningful only if profile.cpu.source is not CPU_UNKNOWN. */
    double cpu_seconds;
    uint64_t cpu_samples;   /* with none, the time is below the sampler's resolution, not zero */
    double outside_seconds; /* of the profiled run: in the timed calls of outside code directly in it */

    enum scaling scaling;
    const char *doubt; /* only with SCALING_DOUBTFUL: which count of which loop, and what to do */

    struct counted_region region; /* see enum counting_kind */
    /* Of a loop: the innermost marked region that was open when it was first traced; empty if none. */
    const char *marked_by;

    /* Not stored: filled by profile_link. */
    uint32_t depth;
    index_list children, segments, accesses;
};

enum cpu_source {
    CPU_UNKNOWN,
    CPU_BASELINE, /* samples of the user's own build */
    /* The profiled run's untraced iterations, scaled to all of them, as on one core. A node's cpu_samples are
     * the stretches timed; with none, it was traced throughout, and its cpu_seconds is only a guess. */
    CPU_UNTRACED,
    /* The clock at each region's markers, less their cost: the time in which any thread was inside it. A
     * node's cpu_samples are its calls, or 0 if they were too short to time. */
    CPU_MARKED,
    CPU_SOURCE_COUNT
};

/* How CPU times were taken. The whole program's time is the root's cpu_seconds. */
struct cpu_timing {
    enum cpu_source source;
    const char *model;   /* the processor's name */
    const char *program; /* the build that was sampled */
    uint32_t threads;    /* that did work */
    double sample_seconds;
};

struct parameter {
    const char *name;
    double value;
};

/* A run that a scaled profile was fitted to. */
struct source_run {
    const char *file;
    LIST(struct parameter) parameters;
};

/* One process of an MPI job. */
struct rank {
    uint32_t number;
    double cpu_seconds; /* MPI included; 0 if it is unknown */
    double mpi_seconds;
    uint64_t flops, bytes_sent;
};

struct profile {
    const char *producer; /* the offgauge and LLVM releases that counted */
    LIST(const char *) command;
    LIST(struct parameter) parameters;
    LIST(const char *) warnings; /* whatever makes it incomplete; every report repeats them */
    struct cpu_timing cpu;
    LIST(struct array) arrays;
    LIST(struct node) nodes; /* the root first, and a parent before its children */
    LIST(struct segment) segments;
    LIST(struct access) accesses;
    bool partial; /* the run failed or was cut short, or ranks are missing; the warnings say which */
    /* Empty unless several were launched. Counts are then sums over the ranks, and times are means, except
     * that the root has the longest. */
    LIST(struct rank) ranks;
    /* Empty for a measured run. Otherwise no run had the size in `parameters`: counts are fitted, CPU times
     * are extrapolated, and `command` is that of the nearest run. A loop without cpu_samples may then be
     * long. */
    LIST(struct source_run) scaled_from;
    struct counting counting;
};

/* Whether its nodes are regions that counters measured, and not loops. See profile/regions.h. */
static inline bool profile_has_regions(const struct profile *profile)
{
    return profile->counting.kind == COUNTING_REGIONS;
}

/* NULL if it is unknown. */
const struct counter_reading *region_reading(const struct counted_region *region, enum counter_kind counter);
/* Of the levels that are known, the traffic at the one farthest from the core; or NULL. */
const struct counter_reading *region_traffic(const struct counted_region *region);

/* Fills each node's depth, children, segments and accesses afresh. The indices must be valid. */
void profile_link(struct arena *arena, struct profile *profile);

/* Whether `node` is `ancestor` or lies below it. */
bool profile_within(const struct profile *profile, uint32_t node, uint32_t ancestor);

/* True where nearly every change equalled the step, as with a periodic boundary. */
bool stride_regular(const struct stride *stride);
/* True where every change did, at every level. */
bool pattern_exact(const struct pattern *pattern);

/* Adds other calls' use of the same array. */
void array_use_add(struct array_use *sum, const struct array_use *more);

/* By whole components, so that "heat.c" does not name "preheat.c". */
bool path_ends_with(const char *path, const char *ending);

/* Orders by file, line and column. */
int place_compare(const struct place *a, const struct place *b);

#endif
