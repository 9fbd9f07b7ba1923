/* The entry points of abi.h. Each leaves errno as it found it. */
#include "profiler/runtime/budget.h"
#include "profiler/runtime/contexts.h"
#include "profiler/runtime/levels.h"
#include "profiler/runtime/libraries.h"
#include "profiler/runtime/marks.h"
#include "profiler/runtime/process.h"
#include "profiler/runtime/signals.h"
#include "profiler/runtime/stretch.h"
#include "profiler/runtime/timing.h"
#include "profiler/runtime/trace.h"
#include "profiler/runtime/views.h"

#include <errno.h>
#include <inttypes.h>

struct call_slot no_caller;
_Thread_local struct call_slot *offgauge_caller = &no_caller;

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

void OFFGAUGE_MODULE_HOOK(const struct site_module *module)
{
    int saved = errno;
    process_add_module(module);
    errno = saved;
}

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

void offgauge_allocated(uint64_t *counters, uint32_t call, uintptr_t address, uint64_t bytes)
{
    struct thread *thread = idle(counters) || !address || !bytes ? NULL : claim(context_of(counters)->thread);
    if (!thread)
        return;
    process_lock();
    objects_add_block(thread, &context_of(counters)->calls[call], (struct extent){address, bytes});
    process_unlock();
    release(thread);
}

void offgauge_allocated_descriptor(uint64_t *counters, uint32_t call, const void *descriptor)
{
    /* CFI_cdesc_t of ISO_Fortran_binding.h, as flang lays it out. */
    const struct {
        void *base;
        size_t element_bytes;
        int version;
        unsigned char rank, type, attribute, extra;
        struct {
            ptrdiff_t lower_bound, extent, stride;
        } dimensions[];
    } *array = descriptor;
    uint64_t bytes = array->element_bytes;
    for (int i = 0; i < array->rank; i++)
        bytes *= array->dimensions[i].extent > 0 ? (uint64_t)array->dimensions[i].extent : 0;
    offgauge_allocated(counters, call, (uintptr_t)array->base, bytes);
}

void offgauge_freeing(uintptr_t address)
{
    struct thread *thread = address ? claim(this_thread) : NULL;
    if (!thread)
        return;
    process_lock();
    struct object *object = objects_find(address);
    if (object && object->array->info.storage == STORAGE_HEAP && object->extent.base == address) {
        views_freeing(thread, object);
        objects_remove(object);
    }
    process_unlock();
    release(thread);
}

void offgauge_ending(uint32_t kind)
{
    if (kind == CALL_VANISH && signals_in_handler())
        process_cut_short(0);
    struct thread *thread = claim(this_thread);
    if (!thread)
        return;
    if (kind == CALL_VANISH) {
        process_hand_over(thread);
    } else {
        levels_unwind(thread, thread->start.owner);
        thread->host = &thread->start;
    }
    release(thread);
}

void offgauge_region_begins(uint64_t *counters, uint32_t call, const char *name, uint64_t length)
{
    struct thread *thread = idle(counters) ? NULL : claim(context_of(counters)->thread);
    if (!thread)
        return;
    marks_begin(thread, context_of(counters)->calls[call].site, name, length);
    release(thread);
}

void offgauge_region_ends(uint64_t *counters, uint32_t call, const char *name, uint64_t length)
{
    struct thread *thread = idle(counters) ? NULL : claim(context_of(counters)->thread);
    if (!thread)
        return;
    marks_end(thread, context_of(counters)->calls[call].site, name, length);
    release(thread);
}

void offgauge_loop(uint64_t *counters, uint32_t region)
{
    const struct context *context = context_of(counters);
    struct thread *thread =
        idle(counters) ? NULL : claim_in(context, context->function->regions[region].parent);
    if (!thread)
        return;
    if (!context->loops[region]->folded)
        level_push(thread, context->loops[region]);
    release(thread);
}

uint64_t offgauge_iteration(uint64_t *counters, uint32_t region)
{
    const struct context *context = context_of(counters);
    struct thread *thread = idle(counters) ? NULL : claim_in(context, region);
    if (!thread)
        return 0;
    uint64_t skip = 0;
    if (!context->loops[region]->folded) {
        skip = level_iterate(thread);
    } else if (context->function->regions[region].divertible &&
               budget_skips_recursion(thread, context_of(counters))) {
        skip = UINT64_MAX;
        stretch_open(thread, false);
    }
    release(thread);
    return skip;
}

void offgauge_loop_end(uint64_t *counters, uint32_t region)
{
    const struct context *context = context_of(counters);
    struct thread *thread = idle(counters) ? NULL : claim_in(context, region);
    if (!thread)
        return;
    if (!context->loops[region]->folded)
        level_pop(thread);
    release(thread);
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

void offgauge_access(uint64_t *counters, uint32_t access, uintptr_t address)
{
    struct probe *probe = claim_probe(counters, access);
    if (!probe)
        return;
    trace_access(context_of(counters)->thread, probe, address, probe->site->width);
    release(context_of(counters)->thread);
}

void offgauge_range(uint64_t *counters, uint32_t access, uintptr_t address, uint64_t bytes)
{
    struct probe *probe = bytes ? claim_probe(counters, access) : NULL;
    if (!probe)
        return;
    trace_access(context_of(counters)->thread, probe, address, bytes);
    release(context_of(counters)->thread);
}

void offgauge_string(uint64_t *counters, uint32_t access, const char *text)
{
    offgauge_range(counters, access, (uintptr_t)text, strlen(text) + 1);
}

void offgauge_block(uint64_t *counters, uint32_t access, uintptr_t address)
{
    struct probe *probe = address ? claim_probe(counters, access) : NULL;
    if (!probe)
        return;
    struct thread *thread = context_of(counters)->thread;
    const struct view *view = views_find(thread, address, false);
    if (view && view->extent.base == address)
        trace_access(thread, probe, address, view->extent.size);
    release(thread);
}

void offgauge_variable(uint64_t *counters, uint32_t variable, uintptr_t address, uint64_t bytes)
{
    struct thread *thread = idle(counters) || !bytes || context_of(counters)->counting
                                ? NULL
                                : claim(context_of(counters)->thread);
    if (!thread)
        return;
    if (thread->stretch.open)
        stretch_close(thread);
    views_declare(thread, context_of(counters), variable, (struct extent){address, bytes});
    release(thread);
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
    if (idle(counters) || !context_of(counters)->thread->outside || context_of(counters)->thread->stretch.open)
        return;
    struct probe *probe = lines > 0 && bytes > 0 ? claim_probe(counters, access) : NULL;
    if (!probe)
        return;
    struct thread *thread = context_of(counters)->thread;
    /* A negative step visits the same elements backwards. */
    trace_operand(thread, probe, (struct operand){address, (uint64_t)lines, (uint64_t)bytes, (uint64_t)imaxabs(step), reads});
    thread->outside_started = thread->outside_started ? timing_now() : 0;
    release(thread);
}

void offgauge_returned(uint64_t *counters, uint32_t call)
{
    struct thread *thread = idle(counters) ? NULL : claim(context_of(counters)->thread);
    if (!thread)
        return;
    struct context *context = context_of(counters);
    if (thread->outside_started && thread->call == &context->calls[call]) {
        struct piece *piece = &context->pieces[thread->call->site->segment];
        piece->outside_nanoseconds += timing_now() - thread->outside_started;
        piece->outside_calls++;
    }
    thread->outside_started = 0;
    if (thread->host == &context->calls[call])
        thread->host = thread->host->outer_host;
    release(thread);
}

/* Returns NULL if the hook must do nothing, as when the program has its own function of that name. */
static struct thread *claim_library(uint64_t *counters, uint32_t index)
{
    struct thread *thread = idle(counters) ? NULL : claim(context_of(counters)->thread);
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
