#include "model/decide/steps.h"

#include "model/decide/port/port.h"
#include "model/projection/host_time.h"

#include <math.h>
#include <stdlib.h>

/* With more kernels than this, those of one function are ported together. */
enum { LONE_KERNEL_LIMIT = 8 };

/* The units with less to gain than these go into the last step, so that the cost of ordering is bounded. */
enum { ORDERED_LIMIT = 128 };

enum { STEP_LIMIT = 10 };

/* Every step but the last shortens the job to this share, or less. */
static const double step_gain = 0.9;

/* Kernels that no step parts. */
struct unit {
    index_list loops, arrays;
    double own_gain; /* with copies left out */
    double gain;     /* if it were ported next; NAN where that must be worked out again */
};

typedef LIST(struct unit) unit_list;

struct ordering {
    const struct program *program;
    struct transfer_setting transfers;
    bool *is_kernel;
    double *copy_seconds; /* for each array, with the kernels so far */
    struct unit *waiting, *end;
};

static bool lists(index_list list, uint32_t index)
{
    LIST_EACH (item, list)
        if (*item == index)
            return true;
    return false;
}

static void add_kernel(struct arena *arena, const struct projection *projection, uint32_t index,
                       struct unit *unit)
{
    const struct program *program = projection->scenario.program;
    const struct program_loop *loop = &program->loops.items[index];
    *LIST_PUSH(arena, unit->loops) = index;
    unit->own_gain += loop->host_seconds - price_seconds(&projection->outcomes[index].price);
    LIST_EACH (node, loop->source.nodes)
        LIST_EACH (use, program->profile->nodes.items[*node].uses)
            if (!lists(unit->arrays, use->array))
                *LIST_PUSH(arena, unit->arrays) = use->array;
}

static int by_index(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void sort_by_place(index_list loops)
{
    if (loops.count)
        qsort(loops.items, loops.count, sizeof *loops.items, by_index);
}

static int by_own_gain(const void *a, const void *b)
{
    const struct unit *left = a, *right = b;
    if (left->own_gain != right->own_gain)
        return left->own_gain > right->own_gain ? -1 : 1;
    return by_index(left->loops.items, right->loops.items);
}

/* Those with most to gain first. */
static unit_list find_units(struct arena *arena, const struct projection *projection)
{
    const struct program_loop *loops = projection->scenario.program->loops.items;
    index_list kernels = projection->kernels;
    LIST_OWN(arena, kernels);
    sort_by_place(kernels);
    unit_list units = {0};
    LIST_EACH (kernel, kernels) {
        if (!units.count || kernels.count <= LONE_KERNEL_LIMIT ||
            !same_function(&loops[*kernel].source.place, &loops[kernel[-1]].source.place))
            LIST_PUSH(arena, units)->gain = NAN;
        add_kernel(arena, projection, *kernel, &units.items[units.count - 1]);
    }
    if (units.count)
        qsort(units.items, units.count, sizeof *units.items, by_own_gain);
    return units;
}

static void mark(struct ordering *ordering, const struct unit *unit, bool is_kernel)
{
    LIST_EACH (loop, unit->loops)
        LIST_EACH (node, ordering->program->loops.items[*loop].source.nodes)
            ordering->is_kernel[*node] = is_kernel;
}

static double gain_of(struct ordering *ordering, struct unit *unit)
{
    if (!isnan(unit->gain))
        return unit->gain;
    unit->gain = unit->own_gain;
    mark(ordering, unit, true);
    LIST_EACH (array, unit->arrays)
        unit->gain += ordering->copy_seconds[*array] - array_copy_seconds(&ordering->transfers, *array);
    mark(ordering, unit, false);
    return unit->gain;
}

/* Brings forward the one that gains most. Where each loses to its copies, the hottest starts a group that may
 * gain. */
static void choose_next(struct ordering *ordering)
{
    struct unit *best = ordering->waiting;
    double most = 0;
    for (struct unit *unit = ordering->waiting; unit < ordering->end; unit++)
        if (gain_of(ordering, unit) > most) {
            best = unit;
            most = unit->gain;
        }
    struct unit chosen = *best;
    for (; best > ordering->waiting; best--)
        *best = best[-1];
    *best = chosen;
}

static void port_next(struct ordering *ordering)
{
    const struct unit *ported = ordering->waiting++;
    mark(ordering, ported, true);
    LIST_EACH (array, ported->arrays) {
        ordering->copy_seconds[*array] = array_copy_seconds(&ordering->transfers, *array);
        for (struct unit *unit = ordering->waiting; unit < ordering->end; unit++)
            if (lists(unit->arrays, *array))
                unit->gain = NAN;
    }
}

static void order_units(struct arena *arena, const struct projection *projection, unit_list units)
{
    const struct program *program = projection->scenario.program;
    struct ordering ordering = {.program = program,
                                .is_kernel = ARENA_NEW(arena, bool, program->profile->nodes.count),
                                .copy_seconds = ARENA_NEW(arena, double, program->profile->arrays.count),
                                .waiting = units.items,
                                .end = units.items +
                                       (units.count < ORDERED_LIMIT ? units.count : ORDERED_LIMIT)};
    ordering.transfers = scenario_transfers(&projection->scenario, ordering.is_kernel);
    while (ordering.waiting < ordering.end) {
        choose_next(&ordering);
        port_next(&ordering);
    }
}

static double planned_seconds_with(const struct projection *projection, index_list loops)
{
    struct arena scratch = {0};
    double seconds = projection_with(&scratch, projection, loops).planned_seconds;
    arena_free(&scratch);
    return seconds;
}

step_list order_steps(struct arena *arena, const struct projection *projection)
{
    step_list steps = {0};
    if (!projection->kernels.count)
        return steps;
    unit_list units = find_units(arena, projection);
    order_units(arena, projection, units);
    index_list done = {0}, loops = {0};
    double seconds = planned_seconds_with(projection, done);
    double gain = fmin(step_gain, pow(projection->job.planned_seconds / seconds, 1.0 / (STEP_LIMIT - 1)));
    for (size_t i = 0; i < units.count; i++) {
        LIST_EACH (loop, units.items[i].loops) {
            *LIST_PUSH(arena, loops) = *loop;
            *LIST_PUSH(arena, done) = *loop;
        }
        bool last = i + 1 == units.count;
        if (!last && (i >= ORDERED_LIMIT || planned_seconds_with(projection, done) > gain * seconds))
            continue;
        sort_by_place(loops);
        struct plan_step *step = LIST_PUSH(arena, steps);
        *step = (struct plan_step){loops, last ? projection->job : projection_with(arena, projection, done)};
        seconds = step->job.planned_seconds;
        loops = (index_list){0};
    }
    return steps;
}
