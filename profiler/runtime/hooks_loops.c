/* The entry points of abi.h for loops, accesses and variables. */
#include "profiler/runtime/budget.h"
#include "profiler/runtime/claim.h"
#include "profiler/runtime/stretch.h"
#include "profiler/runtime/trace.h"
#include "profiler/runtime/views.h"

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
