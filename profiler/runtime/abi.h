/* What instrumented code and the runtime agree on: the tables that the pass writes for each function, and
 * the hooks that it calls.
 *
 * A function exists in two versions. The counting version only adds to counters. The tracing version also
 * reports each access and each iteration, and the runtime may answer an iteration with a number of them to
 * run in the counting version. Both get their counters, one set for each call context, from offgauge_enter.
 */
#ifndef OFFGAUGE_PROFILER_RUNTIME_ABI_H
#define OFFGAUGE_PROFILER_RUNTIME_ABI_H

#include "profile/vocabulary.h"

#include <stdbool.h>
#include <string.h>

/* Part of the name of the hook that every module calls, so that a stale object fails to link. */
#define OFFGAUGE_MODULE_HOOK offgauge_module_1

enum {
    SITE_NONE = 0x7fffffff, /* no such index */
    SITE_ALL_LOOPS = 0xff,  /* every enclosing loop, the callers' too */
};

static inline bool is_system_header(const char *path)
{
    static const char folder[] = "/usr/include/";
    return strncmp(path, folder, sizeof folder - 1) == 0 || strstr(path, "/include/c++/") ||
           strstr(path, "/lib/clang/");
}

/* Counter i of a function counts its segment i. In the masks here, bit k is the k-th enclosing loop. */
struct site_segment {
    struct place exit; /* with ends_loops: the test that led here */
    uint32_t region;
    uint32_t ends_loops; /* reaching it means that data ended these loops */
    uint32_t fp64_flops, fp32_flops, three_register_ops, stages;
    uint32_t events; /* what tracing it costs, in hooks */
    uint32_t cycles; /* a rough CPU cost, to share a measured time among segments */
    uint16_t ops[OP_COUNT], chain[OP_COUNT];
    bool per_call, conditional;
};

struct site_access {
    struct place place;
    const char *variable;
    uint32_t segment, width, stage;
    uint32_t bytes_counter;   /* sums a run-time length */
    uint32_t address_counter; /* under a condition: the counting version leaves its last address here */
    uint32_t ends_loops;      /* it loads a bound or a step of these loops, which must not change */
    uint8_t kind, update;
    uint8_t update_loops; /* the innermost loops for which it is an update and not a plain store */
    uint8_t affine_loops; /* the innermost loops in whose indices its address is affine */
    bool floating, result_used;
    bool indexed;  /* its address has an index that changes with the loop */
    bool locating; /* it loads a pointer or a size that other addresses take to be fixed */
};

enum call_kind {
    CALL_ORDINARY, /* traced if the callee was instrumented, and else of unknown effect */
    CALL_HARMLESS, /* the language's own bookkeeping */
    CALL_KNOWN,    /* of the effect that the site gives */
    CALL_EXIT,     /* leaves all loops, and runs the exit handlers */
    CALL_VANISH,   /* ends or replaces the process without them */
};

struct site_call {
    struct place place;
    const struct place *path; /* the inlined calls from the region's function to this call, and the call */
    const char *callee;
    const char *result; /* the variable that receives a pointer; NULL if the function returns it */
    const void *target; /* for a direct call out of the module */
    uint32_t path_count, segment;
    uint8_t kind, effect;
    uint8_t affine_loops; /* as for an access, of all its arguments */
    bool indirect;
};

struct site_reduction {
    const char *variable;
    uint32_t width;
    uint8_t update;
    bool floating;
};

/* The function's own body, or one loop of its source. */
struct site_region {
    struct place place;
    const struct place *path; /* the inlined calls from the parent's function to this loop's */
    const struct site_reduction *reductions;
    /* A variable that carries a value from one iteration to the next, or NULL. */
    const char *scalar;
    struct place scalar_set, scalar_used;
    uint32_t path_count, reduction_count, end_line, parent, live_words;
    uint32_t call_segment, iteration_segment;
    uint32_t first_segment, segment_count; /* its own, without those of nested loops */
    uint32_t first_access, access_count;
    uint32_t first_call, call_count;
    uint16_t carried[OP_COUNT];
    bool constant_trips, data_exit, aliasing;
    bool divertible; /* it has a counting copy of its own */
    bool inert;      /* nothing in it writes memory or calls */
};

struct site_variable {
    struct place place;
    const char *name;
};

struct site_function {
    uint64_t key;
    const struct site_region *regions; /* the body first, and a parent before its children */
    const struct site_segment *segments;
    const struct site_access *accesses;
    const struct site_call *calls;
    const struct site_variable *variables; /* on the stack */
    uint64_t *idle_counters;               /* for when nothing is recorded; the word before them is 0 */
    uint32_t region_count, segment_count, access_count, call_count, variable_count, counter_count;
};

struct site_global {
    uint64_t key, bytes;
    const void *address;
    struct site_variable variable;
};

struct site_module {
    const struct site_global *globals;
    const void *const *functions; /* those that another module, or a pointer, may call */
    uint32_t global_count, function_count;
};

/* One for each call site follows a context's counters. Before a call, the counting version points
 * offgauge_caller at it, and a callee that finds itself there needs no hook. */
struct call_slot {
    const struct site_function *function;
    uint64_t *counters;
    struct call *call;
};

struct activation {
    uint64_t *counters;
    uint64_t traced;
};

#ifndef __cplusplus
#pragma GCC visibility push(default)
extern _Thread_local struct call_slot *offgauge_caller;

/* Called by both versions. */
void OFFGAUGE_MODULE_HOOK(const struct site_module *module);
struct activation offgauge_enter(const struct site_function *function);
void offgauge_allocated(uint64_t *counters, uint32_t call, uintptr_t address, uint64_t bytes);
void offgauge_freeing(uintptr_t address);
/* For Fortran's runtime, which takes an array's descriptor. */
void offgauge_allocated_descriptor(uint64_t *counters, uint32_t call, const void *descriptor);
/* The words of `width` bytes that an array assignment copies, if one loop can do all of it: both sides are
 * evenly spaced, and of one shape and intrinsic type. Negative if the loop must run backwards. Otherwise 0.
 */
int64_t offgauge_plain_words(uintptr_t to_descriptor, uintptr_t from_descriptor, int64_t width);
/* From each such word to the next, in words. */
int64_t offgauge_word_step(uintptr_t descriptor, int64_t width);
/* Describes a contiguous copy of a section, all but its address. */
void offgauge_describe_copy(void *copy_descriptor, const void *section_descriptor);
void offgauge_ending(uint32_t kind);
/* Before offgauge_begin and offgauge_end. Only Fortran gives a length: in C it is the largest. */
void offgauge_region_begins(uint64_t *counters, uint32_t call, const char *name, uint64_t length);
void offgauge_region_ends(uint64_t *counters, uint32_t call, const char *name, uint64_t length);
/* Before a call of MPI, which sends `count` items of a type, and of BLAS. A size that it lacks is negative.
 */
void offgauge_mpi(uint64_t *counters, uint32_t call, int64_t count, uintptr_t type, uint32_t fortran);
void offgauge_blas(uint64_t *counters, uint32_t call, int64_t m, int64_t n, int64_t k);
/* After either. */
void offgauge_library_returned(uint64_t *counters, uint32_t call);

/* Called in place of libc's functions. */
struct sigaction;
typedef void signal_handler(int number);
int offgauge_sigaction(int number, const struct sigaction *action, struct sigaction *old);
signal_handler *offgauge_signal(int number, signal_handler *handler);
signal_handler *offgauge_sysv_signal(int number, signal_handler *handler);

/* Called by the tracing version. */
void offgauge_loop(uint64_t *counters, uint32_t region);
/* At the loop's header. Returns 0 to trace this iteration, or how many to run in the counting version. */
uint64_t offgauge_iteration(uint64_t *counters, uint32_t region);
void offgauge_loop_end(uint64_t *counters, uint32_t region);
void offgauge_access(uint64_t *counters, uint32_t access, uintptr_t address);
void offgauge_range(uint64_t *counters, uint32_t access, uintptr_t address, uint64_t bytes);
void offgauge_string(uint64_t *counters, uint32_t access, const char *text);
/* A load of the whole of a block that is about to move. */
void offgauge_block(uint64_t *counters, uint32_t access, uintptr_t address);
void offgauge_variable(uint64_t *counters, uint32_t variable, uintptr_t address, uint64_t bytes);
void offgauge_call(uint64_t *counters, uint32_t call, const void *target);
/* After offgauge_call, for each pointer that the callee is given. */
void offgauge_argument(uint64_t *counters, uint32_t access, uintptr_t address);
/* In its place for BLAS, which touches `lines` of `bytes` each, `step` bytes apart. */
void offgauge_operand(uint64_t *counters, uint32_t access, uintptr_t address, int64_t lines, int64_t bytes,
                      int64_t step, uint32_t reads);
void offgauge_returned(uint64_t *counters, uint32_t call);
#pragma GCC visibility pop
#endif

#endif
