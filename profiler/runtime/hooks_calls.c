/* The entry points of abi.h for functions and calls, those of libraries included. */
#include "profiler/runtime/budget.h"
#include "profiler/runtime/claim.h"
#include "profiler/runtime/libraries.h"
#include "profiler/runtime/process.h"
#include "profiler/runtime/stretch.h"
#include "profiler/runtime/timing.h"
#include "profiler/runtime/trace.h"
#include "profiler/runtime/views.h"

#include <errno.h>
#include <inttypes.h>

struct call_slot no_caller;
_Thread_local struct call_slot *offgauge_caller = &no_caller;

/* An exception may have left a host without its return being seen. */
static struct call *traced_caller(struct thread *thread)
{
    if (thread->call_pending) {
        thread->call_pending = false;
        return thread->call;
    }
    while (thread->host->context && thread->host->owner->depth > thread->now.depth)
        thread->host = thread->host->outer_host;
    return thread->host;
}

static void enter_host(struct thread *thread, struct call *call)
{
    struct call *outer = thread->host;
    while (outer->context && outer != call)
        outer = outer->outer_host;
    if (outer != call)
        call->outer_host = thread->host;
    thread->host = call;
}

static struct context *enter_counting(struct thread *thread, const struct site_function *function)
{
    struct call *call = offgauge_caller->call ? offgauge_caller->call : traced_caller(thread);
    struct context *context = context_called(thread, call, function);
    context->counting = !function->regions[0].divertible;
    if (call == offgauge_caller->call && !context->counting)
        *offgauge_caller = (struct call_slot){function, context->counters, call};
    return context;
}

static struct context *enter_traced(struct thread *thread, const struct site_function *function)
{
    struct context *context = context_called(thread, traced_caller(thread), function);
    context->counting = false;
    thread->outside_started = 0;
    thread->counted_call = NULL;
    if (context->shared && budget_skips_recursion(thread, context))
        stretch_open(thread, false);
    else
        thread->spent.traced++;
    return context;
}

struct activation offgauge_enter(const struct site_function *function)
{
    struct thread *thread = this_thread;
    if (!thread) {
        int saved = errno;
        thread = process_join();
        errno = saved;
    }
    if (!claim(thread))
        return (struct activation){function->idle_counters, false};
    struct context *context =
        thread->stretch.open ? enter_counting(thread, function) : enter_traced(thread, function);
    release(thread);
    return (struct activation){context->counters, !thread->stretch.open};
}

static bool goes_outside(struct call *call, const void *target)
{
    if (target && target != call->last_target) {
        call->last_target = target;
        call->last_outside = !process_is_instrumented(target);
    }
    return call->site->kind == CALL_KNOWN || call->last_outside;
}

void offgauge_call(uint64_t *counters, uint32_t call, const void *target)
{
    if (idle(counters))
        return;
    const struct context *context = context_of(counters);
    struct call *made = &context->calls[call];
    struct thread *thread = claim_in(context, context->function->segments[made->site->segment].region);
    offgauge_caller = thread ? &no_caller : slot_of(made);
    if (!thread)
        return;
    thread->spent.traced++;
    thread->call = made;
    thread->outside = goes_outside(made, made->site->indirect ? target : made->site->target);
    made->outside += thread->outside;
    thread->call_pending = !thread->outside && made->site->kind == CALL_ORDINARY;
    if (thread->outside)
        enter_host(thread, made);
    library_count_begin(thread, made);
    thread->outside_started = thread->outside && !thread->exhaustive ? timing_now() : 0;
    release(thread);
}

void offgauge_argument(uint64_t *counters, uint32_t access, uintptr_t address)
{
    if (idle(counters) || !context_of(counters)->thread->outside ||
        context_of(counters)->thread->stretch.open)
        return;
    struct thread *thread = claim(context_of(counters)->thread);
    if (!thread)
        return;
    const struct view *view = views_find(thread, address, false);
    bool known = view && view->tally->array->info.storage != STORAGE_FOREIGN;
    release(thread);
    struct probe *probe = known ? claim_probe(counters, access) : NULL;
    if (!probe)
        return;
    trace_escape(thread, probe, address);
    release(thread);
}

void offgauge_operand(uint64_t *counters, uint32_t access, uintptr_t address, int64_t lines, int64_t bytes,
                      int64_t step, uint32_t reads)
{
    if (idle(counters) || !context_of(counters)->thread->outside ||
        context_of(counters)->thread->stretch.open)
        return;
    struct probe *probe = lines > 0 && bytes > 0 ? claim_probe(counters, access) : NULL;
    if (!probe)
        return;
    struct thread *thread = context_of(counters)->thread;
    /* A negative step visits the same elements backwards. */
    trace_operand(
        thread, probe,
        (struct operand){address, (uint64_t)lines, (uint64_t)bytes, (uint64_t)imaxabs(step), reads});
    thread->outside_started = thread->outside_started ? timing_now() : 0;
    release(thread);
}

void offgauge_returned(uint64_t *counters, uint32_t call)
{
    struct thread *thread = claim_owner(counters);
    if (!thread)
        return;
    struct context *context = context_of(counters);
    if (thread->outside_started && thread->call == &context->calls[call]) {
        struct piece *piece = &context->pieces[thread->call->site->segment];
        piece->outside_nanoseconds += timing_now() - thread->outside_started;
        piece->outside_calls++;
    }
    thread->outside_started = 0;
    library_count_end(thread, &context->calls[call]);
    if (thread->host == &context->calls[call])
        thread->host = thread->host->outer_host;
    release(thread);
}

/* Returns NULL if the hook must do nothing, as when the program has its own function of that name. */
static struct thread *claim_library(uint64_t *counters, uint32_t index)
{
    struct thread *thread = claim_owner(counters);
    if (!thread)
        return NULL;
    struct call *call = &context_of(counters)->calls[index];
    if (goes_outside(call, call->site->target))
        return thread;
    release(thread);
    return NULL;
}

void offgauge_mpi(uint64_t *counters, uint32_t call, int64_t count, uintptr_t type, uint32_t fortran)
{
    struct thread *thread = claim_library(counters, call);
    if (!thread)
        return;
    library_begin_mpi(thread, &context_of(counters)->calls[call], count, type, fortran);
    release(thread);
}

void offgauge_blas(uint64_t *counters, uint32_t call, int64_t m, int64_t n, int64_t k)
{
    struct thread *thread = claim_library(counters, call);
    if (!thread)
        return;
    library_begin_blas(thread, &context_of(counters)->calls[call], m, n, k);
    release(thread);
}

void offgauge_library_returned(uint64_t *counters, uint32_t call)
{
    struct thread *thread = claim_library(counters, call);
    if (!thread)
        return;
    library_end(thread, &context_of(counters)->calls[call]);
    release(thread);
}
