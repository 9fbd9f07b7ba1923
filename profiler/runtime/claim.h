/* How a hook begins and ends. Between the two, other hooks of the thread do nothing; errno is left as it was.
 */
#ifndef OFFGAUGE_PROFILER_RUNTIME_CLAIM_H
#define OFFGAUGE_PROFILER_RUNTIME_CLAIM_H

#include "profiler/runtime/contexts.h"
#include "profiler/runtime/levels.h"
#include "profiler/runtime/signals.h"

/* Returns the thread, now busy, or NULL if the hook must do nothing. */
static inline struct thread *claim(struct thread *thread)
{
    if (!thread || atomic_load_explicit(&thread->busy, memory_order_relaxed))
        return NULL;
    atomic_store_explicit(&thread->busy, true, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    if (atomic_load_explicit(&thread->stopped, memory_order_relaxed)) {
        atomic_store_explicit(&thread->busy, false, memory_order_relaxed);
        return NULL;
    }
    thread->saved_errno = *thread->errno_location;
    return thread;
}

static inline void release(struct thread *thread)
{
    *thread->errno_location = thread->saved_errno;
    atomic_store_explicit(&thread->busy, false, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst);
    if (signal_deferred)
        signals_redeliver();
}

/* For a hook of the tracing version, in a region of a context: also brings the stack of loops up to date. */
static inline struct thread *claim_in(const struct context *context, uint32_t region)
{
    struct thread *thread =
        context->counting && context->thread->stretch.open ? NULL : claim(context->thread);
    if (thread && (thread->stretch.open || thread->level->loop != context->owners[region]) &&
        !levels_unwind(thread, context->owners[region])) {
        release(thread);
        return NULL;
    }
    return thread;
}

/* Idle counters have no context, only the word that would hold its thread. */
static inline bool idle(const uint64_t *counters)
{
    return counters[-1] == 0;
}

/* For a hook of both versions. */
static inline struct thread *claim_owner(uint64_t *counters)
{
    return idle(counters) ? NULL : claim(context_of(counters)->thread);
}

/* Returns NULL if the hook must do nothing, and else leaves the thread claimed. */
static inline struct probe *claim_probe(uint64_t *counters, uint32_t access)
{
    if (idle(counters))
        return NULL;
    struct context *context = context_of(counters);
    struct probe *probe = context->probes[access];
    if (probe && probe->owner == context->thread->level->loop && !context->thread->stretch.open)
        return claim(context->thread) ? probe : NULL;
    const struct site_function *function = context->function;
    if (!claim_in(context, function->segments[function->accesses[access].segment].region))
        return NULL;
    return probe ? probe : probe_create(context->thread, context, access);
}

#endif
