#include "profiler/runtime/levels.h"

#include "profiler/runtime/budget.h"
#include "profiler/runtime/conflicts.h"
#include "profiler/runtime/dependence.h"
#include "profiler/runtime/footprints.h"
#include "profiler/runtime/guards.h"
#include "profiler/runtime/marks.h"
#include "profiler/runtime/samples.h"
#include "profiler/runtime/stretch.h"
#include "profiler/runtime/windows.h"

enum { ORDERS_KEPT = 16, LONGEST_ORDER = 1 << 16 };

static void note_child(struct thread *thread, struct level *parent, const struct loop *child)
{
    if (parent->children.count < LONGEST_ORDER)
        *LIST_PUSH(&thread->arena, parent->children) = child->id;
    else
        parent->loop->orders_incomplete = true;
}

static void note_order(struct thread *thread, struct loop *loop, index_list children)
{
    if (!children.count) {
        loop->childless_iterations++;
        return;
    }
    LIST_EACH (order, loop->orders) {
        if (order->children.count == children.count &&
            memcmp(order->children.items, children.items, children.count * sizeof *children.items) == 0) {
            order->iterations++;
            return;
        }
    }
    if (loop->orders.count == ORDERS_KEPT) {
        loop->orders_incomplete = true;
        return;
    }
    children.items = arena_copy(&thread->arena, children.items, children.count, sizeof *children.items);
    children.capacity = children.count;
    *LIST_PUSH(&thread->arena, loop->orders) = (struct child_order){1, children};
}

void level_push(struct thread *thread, struct loop *loop)
{
    struct position *now = &thread->now;
    marks_enter_loop(thread, loop);
    note_child(thread, thread->level, loop);
    struct level *level = ++thread->level;
    now->call_start[now->depth] = now->iteration_start[now->depth] = ++now->clock;
    now->index[now->depth++] = 0;
    level->loop = loop;
    level->last_child = NULL;
    level->iterations_before = *loop->iterations;
    level->iterating = level->incomplete = level->iteration_incomplete = false;
    level->skipped_iterations = level->after_stretch = level->previous_complete = false;
    thread->sequential &= first_levels(now->depth - 1);
    thread->sequential |= (unsigned)known_sequential(loop) << (now->depth - 1);
    level->children.count = level->touched.count = 0;
    if (!thread->exhaustive)
        budget_begin_call(thread, level);
    thread->spent.traced++;
    guards_begin_call(thread, loop);
    samples_begin_call(thread, level);
}

/* A loop whose test comes first reaches its header once more than it iterates. */
static void end_iteration(struct thread *thread, struct level *level)
{
    uint64_t index = thread->now.index[thread->now.depth - 1];
    if (level->iterating && !level->after_stretch && level_trips(level) > index) {
        note_order(thread, level->loop, level->children);
        if (!level->skipped_iterations)
            guards_end_iteration(level->loop, index);
        if (level->window)
            windows_end_iteration(thread, level);
        level->loop->compared_whole_iterations |= level->previous_complete && !level->iteration_incomplete;
    }
    level->previous_complete = !level->iteration_incomplete;
    level->iteration_incomplete = level->after_stretch = false;
    level->children.count = 0;
    level->last_child = NULL;
}

uint64_t level_iterate(struct thread *thread)
{
    struct level *level = thread->level;
    struct position *now = &thread->now;
    if (level->iterating) {
        end_iteration(thread, level);
        now->iteration_start[now->depth - 1] = ++now->clock;
    }
    level->iterating = true;
    uint64_t index = now->index[now->depth - 1] = level_trips(level);
    uint64_t skip = thread->exhaustive ? 0 : budget_iteration(thread, level);
    if (skip) {
        stretch_open(thread, true);
        return skip;
    }
    thread->spent.traced++;
    if (level->window || index % WINDOW_LANES == 0)
        windows_begin_iteration(thread, level);
    return 0;
}

static void close_complete_call(struct thread *thread, struct level *level)
{
    uint32_t l = thread->now.depth - 1;
    LIST_EACH (tally, level->touched) {
        const struct tally_level *own = &(*tally)->levels[l];
        bool all_from_last =
            own->rewritten_in == thread->now.iteration_start[l] && own->rewritten >= own->bytes.written;
        if (own->overwritten && !all_from_last)
            leftovers_note(thread, *tally);
    }
    footprints_record(thread);
    samples_end_call(thread, level);
}

/* Its patterns are always tested. Its footprints cost more, and are worked out for the largest calls and a
 * sample of the others. */
static void close_incomplete_call(struct thread *thread, struct level *level)
{
    const struct loop *loop = level->loop;
    bool larger = call_work(thread, level) > loop->largest_recorded_work + loop->largest_recorded_work / 200;
    bool measured = larger || loop->recorded_calls < (loop->swaps_arrays ? 2 : 1) ||
                    ((level->sample || loop->swaps_arrays) && budget_allows_estimate(loop));
    if (!measured && known_sequential(loop))
        return;
    struct arena scratch = {0};
    box_list boxes = boxes_of_call(&scratch, thread);
    if (!known_sequential(loop))
        conflicts_test(thread, boxes);
    if (measured) {
        footprints_estimate(&scratch, thread, boxes);
        footprints_record(thread);
        samples_end_call(thread, level);
    }
    arena_free(&scratch);
}

static void add_trips(struct thread *thread, struct loop *loop, uint64_t trips)
{
    if (!loop->traced_calls++ || trips < loop->fewest_trips)
        loop->fewest_trips = trips;
    if (trips > loop->most_trips)
        loop->most_trips = trips;
    if (loop->fewest_trips != loop->most_trips)
        for (struct loop *above = loop->parent; above && !above->ragged; above = above->parent)
            above->ragged = true;
    fit_observe(&loop->trips, &thread->now, (int64_t)trips);
}

void level_pop(struct thread *thread)
{
    struct level *level = thread->level;
    end_iteration(thread, level);
    windows_end_call(level);
    footprints_collect(thread);
    level->loop->skipped_work |= level->incomplete;
    if (level->incomplete)
        close_incomplete_call(thread, level);
    else
        close_complete_call(thread, level);
    if (!level->skipped_iterations)
        guards_end_call(thread, level->loop);
    if (!thread->exhaustive)
        budget_end_call(thread, level);
    add_trips(thread, level->loop, level_trips(level));
    thread->now.depth--;
    thread->level--;
    thread->level->last_child = level->loop;
}

bool levels_unwind(struct thread *thread, const struct loop *loop)
{
    if (thread->stretch.open)
        stretch_close(thread);
    if (loop->depth > thread->now.depth || thread->levels[loop->depth].loop != loop)
        return false;
    while (thread->level->loop != loop) {
        struct loop *left = thread->level->loop;
        const struct site_call *call = thread->call->site;
        struct place where = call ? call->place : left->site->place;
        dependence_set(left, CAUSE_EXIT, "", where, where);
        level_pop(thread);
    }
    return true;
}
