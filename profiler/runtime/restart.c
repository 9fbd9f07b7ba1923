#include "profiler/runtime/restart.h"

static void restart_loop(struct loop *loop)
{
    loop->traced_calls = loop->fewest_trips = loop->most_trips = 0;
    loop->footprint_read = loop->footprint_written = loop->childless_iterations = 0;
    loop->recorded_calls = loop->recorded_work = loop->largest_recorded_work = loop->complete_work = 0;
    loop->estimate_events = loop->work = loop->traced_events = loop->sampled_events = 0;
    loop->orders.count = 0;
    fit_forget(&loop->trips);
    LIST_EACH (use, loop->uses)
        (*use)->value = (struct array_use){.array = (*use)->value.array};
    strata_clear(&loop->samples);
    strata_clear(&loop->windows);
}

void restart_counts(struct thread *thread)
{
    for (struct level *level = thread->levels; level <= thread->level; level++) {
        if (level->loop->parent)
            level->iterations_before -= *level->loop->iterations;
        level->children.count = level->before_call.count = 0;
        level->at_call = level->at_iteration = thread->spent;
        level->sample = level->window = NULL;
    }
    LIST_EACH (each, thread->contexts) {
        struct context *context = *each;
        memset(context->counters, 0, context->function->counter_count * sizeof *context->counters);
        for (uint32_t i = 0; i < context->function->call_count; i++) {
            context->calls[i].outside = 0;
            context->calls[i].library = NULL;
        }
    }
    thread->stretch.before.count = thread->stray_marks.count = 0;
    LIST_EACH (piece, thread->loops.items[PROFILE_ROOT]->pieces)
        (*piece)->time = (*piece)->timed_count = (*piece)->stretches = (*piece)->outside_nanoseconds =
            (*piece)->outside_calls = 0;
    LIST_EACH (loop, thread->loops)
        restart_loop(*loop);
    for (size_t i = 1; i < thread->probes.count; i++) {
        struct probe *probe = thread->probes.items[i];
        fit_forget(&probe->fit);
        LIST_EACH (share, probe->shares)
            share->bytes = 0;
    }
}

void restart_free(struct thread *thread)
{
    LIST_EACH (loop, thread->loops) {
        strata_clear(&(*loop)->samples);
        strata_clear(&(*loop)->windows);
    }
    HASH_CLEAR(hh, thread->tally_table);
    HASH_CLEAR(hh, thread->use_table);
    struct arena arena = thread->arena;
    arena_free(&arena);
}
