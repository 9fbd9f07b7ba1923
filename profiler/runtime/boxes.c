#include "profiler/runtime/boxes.h"

#include "profiler/runtime/levels.h"

enum {
    CONVINCING_STEPS = 32,  /* that all agree, for an access that the compiler could not see to be affine */
    MOST_ROWS = 1 << 22,    /* of a ragged box, to count one by one */
    LONGEST_STEP_LOG2 = 44, /* so that products of steps and trips cannot overflow unnoticed */
};

bool axis_steers(const struct box *box, uint32_t axis)
{
    for (uint32_t inner = axis + 1; inner < box->axis_count; inner++)
        if (box->axes[inner].trips_step[axis])
            return true;
    return false;
}

static void bound_trips(struct axis *axes, uint32_t axis)
{
    axes[axis].most_trips = axes[axis].trips;
    for (uint32_t outer = 0; outer < axis; outer++)
        if (axes[axis].trips_step[outer] > 0)
            axes[axis].most_trips += axes[axis].trips_step[outer] * (axes[outer].most_trips - 1);
}

/* Returns whether its trips were affine throughout the call; if not, takes the most that were seen. */
static bool describe_trips(struct axis *axes, const struct loop *loop, uint32_t first, uint64_t since)
{
    uint32_t axis = loop->depth - 1 - first;
    const struct fit *fit = &loop->trips;
    bool affine = fit->observed_at >= since;
    axes[axis].trips = fit->value;
    for (uint32_t outer = 0; affine && outer < axis; outer++) {
        affine = axes[outer].most_trips <= 1 || fit_steady(fit, first + outer, since);
        axes[axis].trips_step[outer] = axes[outer].most_trips <= 1 ? 0 : fit->levels[first + outer].latest;
        axes[axis].trips -=
            axes[axis].trips_step[outer] * (int64_t)fit->levels[first + outer].anchor_index[0];
    }
    if (!affine)
        axes[axis] = (struct axis){.trips = (int64_t)loop->most_trips};
    bound_trips(axes, axis);
    return affine;
}

static bool describe_axes(struct box *box, const struct thread *thread, const struct loop *loop,
                          uint64_t since)
{
    uint32_t first = thread->now.depth - 1, axis = loop->depth - 1 - first;
    if (!axis) {
        box->axes[0].trips = box->axes[0].most_trips = (int64_t)level_trips(thread->level);
        return true;
    }
    bool affine = describe_axes(box, thread, loop->parent, since);
    if (box->probe->tested >> (first + axis) & 1)
        return describe_trips(box->axes, loop, first, since) && affine;
    box->axes[axis].trips = box->axes[axis].most_trips = 1;
    return affine;
}

static bool describe_steps(struct box *box, uint32_t first, uint64_t since)
{
    const struct fit *fit = &box->probe->fit;
    bool convincing = fit_exact(fit, first) && box->probe->traced >= CONVINCING_STEPS;
    uint64_t reach = 0;
    box->base = fit->value;
    for (uint32_t axis = 0; axis < box->axis_count; axis++) {
        const struct fit_level *level = &fit->levels[first + axis];
        if (box->axes[axis].most_trips <= 1)
            continue;
        bool known =
            fit_steady(fit, first + axis, since) || (box->proven && convincing && level->stride.seen);
        uint64_t size = level->latest < 0 ? 0 - (uint64_t)level->latest : (uint64_t)level->latest;
        if (!known || __builtin_mul_overflow(size, (uint64_t)box->axes[axis].most_trips, &reach) ||
            reach >> LONGEST_STEP_LOG2)
            return false;
        box->axes[axis].step = level->latest;
        box->base -= level->latest * (int64_t)level->anchor_index[0];
    }
    return box->proven || convincing;
}

/* Returns UINT64_MAX if it runs out of rows. */
static uint64_t volume_from(const struct box *box, uint32_t axis, int64_t *index, int64_t *rows_left)
{
    if (axis == box->axis_count)
        return 1;
    uint64_t trips = (uint64_t)axis_trips(box->axes, axis, index), volume = 0;
    index[axis] = 0;
    if (!axis_steers(box, axis))
        return __builtin_mul_overflow(trips, volume_from(box, axis + 1, index, rows_left), &volume)
                   ? UINT64_MAX
                   : volume;
    for (; (uint64_t)index[axis] < trips; index[axis]++)
        if (--*rows_left < 0 ||
            __builtin_add_overflow(volume, volume_from(box, axis + 1, index, rows_left), &volume))
            return UINT64_MAX;
    return volume;
}

static void describe(struct arena *arena, struct thread *thread, struct box *box)
{
    const struct probe *probe = box->probe;
    uint32_t first = thread->now.depth - 1;
    uint64_t since = thread->now.call_start[first];
    level_mask inside = probe->tested & ~first_levels(first);
    box->width = (int64_t)probe->length;
    box->proven = !(inside & ~probe->affine) && !thread->level->loop->unsteady;
    if (probe->fit.observed_at < since || probe->resized_at > since)
        return;
    box->axis_count = probe->owner->depth - first;
    box->axes = ARENA_NEW(arena, struct axis, box->axis_count);
    bool affine_trips = describe_axes(box, thread, probe->owner, since);
    if (!(inside >> first & 1))
        box->axes[0].trips = box->axes[0].most_trips = 1;
    if (!describe_steps(box, first, since))
        return;
    box->rectangular = true;
    for (uint32_t axis = 0; axis < box->axis_count; axis++)
        box->rectangular &= !axis_steers(box, axis);
    /* The count shows whether it ran everywhere in the box, and so checks the trips too. */
    int64_t index[PROFILE_LEVELS] = {0}, rows_left = MOST_ROWS;
    uint64_t volume = volume_from(box, 0, index, &rows_left);
    box->kind = affine_trips && volume == box->executions ? BOX_EXACT
                : volume >= box->executions               ? BOX_COVER
                                                          : BOX_IRREGULAR;
    thread->spent.analysis += 2 + (uint64_t)(MOST_ROWS - rows_left) / 4;
}

/* A piece's place in each enclosing loop's list is found by its id, since the lists are in that order. */
static uint64_t executions_in_call(const struct level *level, const struct piece *piece)
{
    size_t low = 0, high = level->before_call.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (level->loop->pieces.items[middle]->id < piece->id)
            low = middle + 1;
        else
            high = middle;
    }
    return *piece->count - (low < level->before_call.count ? level->before_call.items[low] : 0);
}

box_list boxes_of_call(struct arena *arena, struct thread *thread)
{
    const struct level *level = thread->level;
    box_list boxes = {ARENA_NEW(arena, struct box, level->loop->probes.count), 0, level->loop->probes.count};
    LIST_EACH (probe, level->loop->probes) {
        uint64_t executions = executions_in_call(level, (*probe)->piece);
        if (!executions || (*probe)->site->kind > ACCESS_ATOMIC || !(*probe)->tally)
            continue;
        struct box *box = LIST_PUSH(arena, boxes);
        *box = (struct box){.probe = *probe, .executions = executions};
        describe(arena, thread, box);
    }
    return boxes;
}
