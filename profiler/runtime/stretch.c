#include "profiler/runtime/stretch.h"

#include "profiler/runtime/budget.h"
#include "profiler/runtime/contexts.h"
#include "profiler/runtime/levels.h"
#include "profiler/runtime/process.h"
#include "profiler/runtime/samples.h"
#include "profiler/runtime/timing.h"
#include "profiler/runtime/trace.h"
#include "profiler/runtime/windows.h"

void stretch_open(struct thread *thread, bool own_iterations)
{
    snapshot_take(thread, thread->level->loop, &thread->stretch.before);
    thread->stretch.open = true;
    thread->stretch.own_iterations = own_iterations;
    thread->stretch.started = timing_now();
}

/* Returns whether the access had been traced before. */
static bool note_access(struct thread *thread, const struct piece *piece, uint32_t access, uint64_t count)
{
    struct context *context = piece->context;
    const struct site_access *site = &context->function->accesses[access];
    if (site->kind > ACCESS_ATOMIC && !context->probes[access])
        return true;
    struct probe *probe =
        context->probes[access] ? context->probes[access] : probe_create(thread, context, access);
    trace_unseen(thread, probe,
                 site->address_counter == SITE_NONE ? 0 : context->counters[site->address_counter], count);
    return probe->traced;
}

void stretch_close(struct thread *thread)
{
    uint64_t elapsed = timing_now() - thread->stretch.started, cycles = 0;
    struct level *level = thread->level;
    const struct loop *loop = level->loop;
    bool novel = false;
    thread->stretch.open = false;
    offgauge_caller = &no_caller;
    for (size_t i = 0; i < loop->pieces.count; i++) {
        const struct piece *piece = loop->pieces.items[i];
        uint64_t count = count_since(loop, &thread->stretch.before, i);
        cycles += count * piece->site->cycles;
        thread->spent.skipped += count * piece->site->events;
        for (uint32_t access = 0; count && access < piece->access_count; access++)
            novel |= !note_access(thread, piece, piece->first_access + access, count);
    }
    timing_share(loop, &thread->stretch.before, elapsed, cycles);
    thread->spent.analysis += loop->pieces.count / 4 + loop->probes.count / 2 + 8;
    for (struct level *outer = thread->levels + 1; outer <= level; outer++)
        outer->incomplete = outer->iteration_incomplete = true;
    if (thread->stretch.own_iterations) {
        windows_skip(level->loop, thread->now.index[thread->now.depth - 1], level_trips(level));
        level->skipped_iterations = level->after_stretch = true;
    }
    if (novel)
        budget_note_novelty(thread);
}
