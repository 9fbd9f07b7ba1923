/* The tree of call contexts, and the loops and accesses in each. It grows as the program runs. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_CONTEXTS_H
#define OFFGAUGE_PROFILER_RUNTIME_CONTEXTS_H

#include "profiler/runtime/state.h"

void contexts_start(struct thread *thread);

/* A function that calls itself, with no loop in between, stays in one context. */
struct context *context_called(struct thread *thread, struct call *call,
                               const struct site_function *function);

struct probe *probe_create(struct thread *thread, struct context *context, uint32_t access);

static inline struct context *context_of(uint64_t *counters)
{
    return (struct context *)((char *)counters - offsetof(struct context, counters));
}

static inline struct call_slot *slot_of(const struct call *call)
{
    struct context *context = call->context;
    return (struct call_slot *)(context->counters + context->function->counter_count) +
           (call - context->calls);
}

/* The levels of the loops in a mask of abi.h, whose bit k is the k-th loop around `region`. */
level_mask levels_of(const struct context *context, uint32_t region, uint32_t enclosing);

#endif
