#include "profiler/runtime/levels.h"

#include "profiler/runtime/dependence.h"
#include "profiler/runtime/guards.h"
#include "profiler/runtime/samples.h"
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
    note_child(thread, thread->level, loop);
    struct level *level = ++thread->level;
    now->call_start[now->depth] = now->iteration_start[now->depth] = ++now->clock;
    now->index[now->depth++] = 0;
    level->loop = loop;
    level->last_child = NULL;
    level->iterations_before = *loop->iterations;
    level->iterating = false;
    level->children.count = level->touched.count = 0;
    guards_begin_call(thread, loop);
    samples_begin_call(thread, level);
}

/* A loop whose test comes first reaches its header once more than it iterates. */
static void end_iteration(struct thread *thread, struct level *level)
{
    uint64_t index = thread->now.index[thread->now.depth - 1];
    if (level->iterating && level_trips(level) > index) {
        note_order(thread, level->loop, level->children);
        guards_end_iteration(level->loop, index);
        windows_end_iteration(thread, level);
    }
    level->children.count = 0;
    level->last_child = NULL;
}

void level_iterate(struct thread *thread)
{
    struct level *level = thread->level;
    struct position *now = &thread->now;
    if (level->iterating) {
        end_iteration(thread, level);
        now->iteration_start[now->depth - 1] = ++now->clock;
    }
    level->iterating = true;
    now->index[now->depth - 1] = level_trips(level);
    windows_begin_iteration(thread, level);
}

static struct use *use_of(struct thread *thread, struct loop *loop, struct tally *tally)
{
    struct use *use = tally->levels[loop->depth - 1].use;
    if (use && use->key.loop == loop)
        return use;
    struct use_key key = {loop, tally};
    HASH_FIND(hh, thread->use_table, &key, sizeof key, use);
    if (!use) {
        use = *LIST_PUSH(&thread->arena, loop->uses) = ARENA_NEW(&thread->arena, struct use, 1);
        use->key = key;
        use->value.array = tally->id;
        HASH_ADD(hh, thread->use_table, key, sizeof key, use);
    }
    return tally->levels[loop->depth - 1].use = use;
}

static uint64_t at_most(uint64_t value, uint64_t limit)
{
    return value < limit ? value : limit;
}

static void add_footprints(struct thread *thread, struct level *level)
{
    struct loop *loop = level->loop;
    uint64_t read = 0, written = 0;
    LIST_EACH (touched, level->touched) {
        struct tally *tally = *touched;
        struct tally_level *own = &tally->levels[loop->depth - 1];
        /* Storage that begins afresh in each iteration was counted as new each time. */
        own->bytes = (struct footprint){
            at_most(own->bytes.read, tally->capacity), at_most(own->bytes.written, tally->capacity),
            at_most(own->bytes.exposed, tally->capacity), at_most(own->bytes.touched, tally->capacity)};
        if (own->overwritten)
            leftovers_note(thread, tally);
        array_use_add(&use_of(thread, loop, tally)->value,
                      &(struct array_use){tally->id, own->scratch ? SHARING_PRIVATE : SHARING_PLAIN, 1,
                                          own->bytes, own->bytes});
        read += own->bytes.read;
        written += own->bytes.written;
    }
    if (read > loop->footprint_read)
        loop->footprint_read = read;
    if (written > loop->footprint_written)
        loop->footprint_written = written;
}

static void add_trips(struct thread *thread, struct loop *loop, uint64_t trips)
{
    if (!loop->traced_calls++ || trips < loop->fewest_trips)
        loop->fewest_trips = trips;
    if (trips > loop->most_trips)
        loop->most_trips = trips;
    fit_observe(&loop->trips, &thread->now, (int64_t)trips);
}

void level_pop(struct thread *thread)
{
    struct level *level = thread->level;
    end_iteration(thread, level);
    windows_end_call(thread, level);
    add_footprints(thread, level);
    samples_end_call(thread, level);
    guards_end_call(thread, level->loop);
    add_trips(thread, level->loop, level_trips(level));
    thread->now.depth--;
    thread->level--;
    thread->level->last_child = level->loop;
}

bool levels_unwind(struct thread *thread, const struct loop *loop)
{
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
