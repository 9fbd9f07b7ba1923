#include "profiler/runtime/guards.h"

static void create_guards(struct thread *thread, struct loop *loop)
{
    for (uint32_t i = 0; i < loop->site->segment_count; i++) {
        struct piece *piece = &loop->context->pieces[loop->site->first_segment + i];
        if (!piece->site->conditional || piece->guard)
            continue;
        struct guard *guard = piece->guard = ARENA_NEW(&thread->arena, struct guard, 1);
        guard->count = piece->count;
        fit_start(&thread->arena, &guard->first_fit, loop->depth - 1);
        fit_start(&thread->arena, &guard->last_fit, loop->depth - 1);
        *LIST_PUSH(&thread->arena, loop->guards) = guard;
    }
}

void guards_begin_call(struct thread *thread, struct loop *loop)
{
    if (!loop->traced_calls)
        create_guards(thread, loop);
    LIST_EACH (guard, loop->guards) {
        (*guard)->count_before = *(*guard)->count;
        (*guard)->runs = 0;
    }
}

void guards_end_iteration(struct loop *loop, uint64_t index)
{
    for (size_t i = loop->guards.count; i-- > 0;) {
        struct guard *guard = loop->guards.items[i];
        if (*guard->count == guard->count_before) {
            guard->skipped_some = true;
            continue;
        }
        guard->count_before = *guard->count;
        if (!guard->runs)
            guard->first = index;
        guard->broken = guard->first + guard->runs++ != index;
        if (guard->broken)
            loop->guards.items[i] = loop->guards.items[--loop->guards.count];
    }
}

void guards_end_call(struct thread *thread, struct loop *loop)
{
    LIST_EACH (each, loop->guards) {
        struct guard *guard = *each;
        if (!guard->runs)
            continue;
        fit_observe(&guard->first_fit, &thread->now, (int64_t)guard->first);
        fit_observe(&guard->last_fit, &thread->now, (int64_t)(guard->first + guard->runs - 1));
    }
}

void guard_export(struct arena *arena, const struct guard *guard, struct segment *segment)
{
    segment->has_guard = guard && !guard->broken && guard->skipped_some && guard->first_fit.observed_at &&
                         fit_exact(&guard->first_fit, 0);
    if (segment->has_guard) {
        segment->guard_first = fit_pattern(arena, &guard->first_fit);
        segment->guard_last = fit_pattern(arena, &guard->last_fit);
    }
}
