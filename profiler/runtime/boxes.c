#include "profiler/runtime/boxes.h"

#include "profiler/runtime/guards.h"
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

/* A fitted value over the levels from `first` inwards, in the current call of that level. */
struct form {
    int64_t base, steps[PROFILE_LEVELS];
};

/* A fit that this call did not see is carried on along the outer levels, if it has never been wrong. */
static bool carry_over(const struct fit *fit, const struct position *now, uint32_t first, struct form *form)
{
    for (uint32_t l = 0; l < first; l++) {
        const struct fit_level *level = &fit->levels[l];
        if (now->index[l] != level->anchor_index[0] && !level->stride.seen)
            return false;
        form->base += level->latest * (int64_t)(now->index[l] - level->anchor_index[0]);
    }
    return fit->observed_at && fit_exact(fit, 0);
}

/* With `trusting`, a step that has never been wrong need not have been measured in this call. */
static bool form_of(const struct fit *fit, const struct position *now, const struct axis *axes, bool trusting,
                    struct form *form)
{
    uint32_t first = now->depth - 1;
    uint64_t since = now->call_start[first];
    *form = (struct form){.base = fit->value};
    if (fit->observed_at < since && !(trusting && carry_over(fit, now, first, form)))
        return false;
    for (uint32_t l = first; l < fit->depth; l++) {
        const struct fit_level *level = &fit->levels[l];
        if (axes[l - first].most_trips <= 1)
            continue;
        uint64_t size = level->latest < 0 ? 0 - (uint64_t)level->latest : (uint64_t)level->latest, reach = 0;
        bool known = fit_steady(fit, l, since) || (trusting && level->stride.seen && fit_exact(fit, first));
        if (!known || __builtin_mul_overflow(size, (uint64_t)axes[l - first].most_trips, &reach) ||
            reach >> LONGEST_STEP_LOG2)
            return false;
        form->steps[l - first] = level->latest;
        form->base -= level->latest * (int64_t)level->anchor_index[0];
    }
    return true;
}

static void set_trips(struct axis *axes, uint32_t axis, const struct form *trips)
{
    axes[axis].trips = trips->base;
    memcpy(axes[axis].trips_step, trips->steps, sizeof trips->steps);
    bound_trips(axes, axis);
}

/* Any two calls show a slope, so one counts only if the loop's other calls agree. */
static bool trips_of(const struct loop *loop, const struct position *now, const struct axis *axes,
                     struct form *trips)
{
    if (!form_of(&loop->trips, now, axes, true, trips))
        return false;
    for (uint32_t l = now->depth - 1; l < loop->trips.depth; l++)
        if (trips->steps[l - (now->depth - 1)] && !stride_regular(&loop->trips.levels[l].stride))
            return false;
    return true;
}

/* Returns whether all trips are affine; for those that are not, takes the most that were seen. The count of
 * executions checks them afterwards. */
static bool describe_axes(struct box *box, const struct thread *thread, const struct loop *loop)
{
    uint32_t axis = loop->depth - thread->now.depth;
    bool affine = !axis || describe_axes(box, thread, loop->parent);
    struct form trips = {.base = 1};
    if (box->probe->tested >> (loop->depth - 1) & 1 && !axis) {
        trips.base = (int64_t)level_trips(thread->level);
    } else if (box->probe->tested >> (loop->depth - 1) & 1 &&
               !trips_of(loop, &thread->now, box->axes, &trips)) {
        trips = (struct form){.base = (int64_t)loop->most_trips};
        affine = false;
    }
    set_trips(box->axes, axis, &trips);
    return affine;
}

static bool describe_steps(struct box *box, const struct thread *thread)
{
    const struct probe *probe = box->probe;
    bool convincing = fit_exact(&probe->fit, thread->now.depth - 1) && probe->traced >= CONVINCING_STEPS;
    struct form offset;
    if (!(box->proven || convincing) || !form_of(&probe->fit, &thread->now, box->axes, box->proven, &offset))
        return false;
    box->base = offset.base;
    for (uint32_t axis = 0; axis < box->axis_count; axis++)
        box->axes[axis].step = offset.steps[axis];
    return true;
}

/* Under `if (j > i)`, the innermost axis covers only the guard's range. */
static bool narrow_to_guard(struct box *box, const struct thread *thread)
{
    const struct guard *guard = box->probe->piece->guard;
    uint32_t inner = box->axis_count - 1;
    struct form first, last;
    if (!guard || guard->broken || !inner ||
        !form_of(&guard->first_fit, &thread->now, box->axes, true, &first) ||
        !form_of(&guard->last_fit, &thread->now, box->axes, true, &last))
        return false;
    box->base += box->axes[inner].step * first.base;
    last.base += 1 - first.base;
    for (uint32_t axis = 0; axis < inner; axis++) {
        box->axes[axis].step += box->axes[inner].step * first.steps[axis];
        last.steps[axis] -= first.steps[axis];
    }
    set_trips(box->axes, inner, &last);
    return true;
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

static uint64_t volume_of(struct thread *thread, struct box *box)
{
    int64_t index[PROFILE_LEVELS] = {0}, rows_left = MOST_ROWS;
    uint64_t volume = volume_from(box, 0, index, &rows_left);
    thread->spent.analysis += 2 + (uint64_t)(MOST_ROWS - rows_left) / 4;
    box->rectangular = true;
    for (uint32_t axis = 0; axis < box->axis_count; axis++)
        box->rectangular &= !axis_steers(box, axis);
    return volume;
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

static struct box *copy_of(struct arena *arena, const struct box *box)
{
    struct box *copy = arena_copy(arena, box, 1, sizeof *box);
    copy->axes = arena_copy(arena, box->axes, box->axis_count, sizeof *box->axes);
    return copy;
}

struct box *box_slice(struct arena *arena, const struct box *box, int64_t iteration)
{
    struct box *slice = copy_of(arena, box);
    slice->base += box->axes[0].step * iteration;
    slice->axes[0] = (struct axis){.trips = 1, .most_trips = 1};
    for (uint32_t axis = 1; axis < box->axis_count; axis++) {
        slice->axes[axis].trips += slice->axes[axis].trips_step[0] * iteration;
        slice->axes[axis].trips_step[0] = 0;
        bound_trips(slice->axes, axis);
    }
    return slice;
}

/* How many elements the tiles have together, if `inner` runs through each of them and the counts say that
 * less than one tile is missing. Otherwise 0. */
static int64_t tiled_length(const struct level *level, const struct loop *inner, struct axis tiles,
                            struct axis elements)
{
    if (!elements.step || tiles.step != elements.step * elements.trips || tiles.trips < 2 ||
        inner->site->iteration_segment == SITE_NONE)
        return 0;
    const struct piece *pieces = inner->context->pieces;
    uint64_t calls = executions_in_call(level, &pieces[inner->site->call_segment]);
    uint64_t all = executions_in_call(level, &pieces[inner->site->iteration_segment]) * (uint64_t)tiles.trips;
    int64_t length = calls && all % calls == 0 ? (int64_t)(all / calls) : 0;
    return length > (tiles.trips - 1) * elements.trips && length < tiles.trips * elements.trips ? length : 0;
}

static void join_axes(struct box *box, uint32_t tiles, uint32_t elements, int64_t length)
{
    box->axes[tiles] = (struct axis){.step = box->axes[elements].step, .trips = length, .most_trips = length};
    box->axes[elements] = (struct axis){.trips = 1, .most_trips = 1};
}

/* The last tile of a blocked loop is short, so a box of whole tiles reaches into the next row. */
static void clip_tiles(struct arena *arena, const struct thread *thread, struct box *box)
{
    uint32_t outermost = 0;
    int64_t outermost_length = 0;
    const struct loop *inner = box->probe->owner;
    for (uint32_t axis = box->axis_count - 1; axis > 0; axis--, inner = inner->parent) {
        for (uint32_t outer = axis; outer-- > 0;) {
            int64_t length = tiled_length(thread->level, inner, box->axes[outer], box->axes[axis]);
            box->proven &= !length; /* any tile might be the short one */
            if (length && outer)
                join_axes(box, outer, axis, length);
            else if (length)
                outermost = axis, outermost_length = length;
        }
    }
    if (!outermost)
        return;
    struct box *untiled = copy_of(arena, box);
    join_axes(untiled, 0, outermost, outermost_length);
    box->tile = box->axes[outermost].trips;
    box->untiled = untiled;
}

static void describe(struct arena *arena, struct thread *thread, struct box *box)
{
    const struct probe *probe = box->probe;
    uint32_t first = thread->now.depth - 1;
    box->width = (int64_t)probe->length;
    box->proven = !(probe->tested & ~first_levels(first) & ~probe->affine) && !thread->level->loop->unsteady;
    box->axis_count = probe->owner->depth - first;
    box->axes = ARENA_NEW(arena, struct axis, box->axis_count);
    bool affine_trips = describe_axes(box, thread, probe->owner);
    if (probe->resized_at > thread->now.call_start[first] || !describe_steps(box, thread))
        return;
    box->proven &= affine_trips; /* a call that was not traced may have been the longest */
    /* The count shows whether it ran everywhere in the box. */
    uint64_t volume = volume_of(thread, box);
    box->observed = probe->fit.observed_at >= thread->now.call_start[first];
    box->kind = volume < box->executions                    ? BOX_IRREGULAR
                : affine_trips && volume == box->executions ? BOX_EXACT
                                                            : BOX_COVER;
    if (box->kind != BOX_COVER)
        return;
    struct box *narrow = copy_of(arena, box);
    narrow->kind = BOX_EXACT;
    if (affine_trips && narrow_to_guard(narrow, thread) && volume_of(thread, narrow) == box->executions)
        *box = *narrow;
    else if (box->rectangular)
        clip_tiles(arena, thread, box);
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
