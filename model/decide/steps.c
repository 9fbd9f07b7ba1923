#include "model/decide/steps.h"

#include "model/projection/host_time.h"

#include <math.h>
#include <stdlib.h>

/* The kernels with less to gain than these go into the last step, so that the cost of ordering is bounded. */
enum { ORDERED_LIMIT = 128 };

/* Every step but the last shortens the job to this share, or less. */
static const double step_gain = 0.9;

struct waiting {
    uint32_t loop;
    index_list arrays;
    double own_gain; /* with copies left out */
    double gain;     /* if it were ported next; NAN where that must be worked out again */
    bool ported;
};

struct ordering {
    const struct program *program;
    struct transfer_setting transfers;
    bool *is_kernel;
    double *copy_seconds; /* for each array, with the kernels so far */
    LIST(struct waiting) kernels;
};

static bool lists(index_list list, uint32_t index)
{
    LIST_EACH (item, list)
        if (*item == index)
            return true;
    return false;
}

static index_list arrays_of(struct arena *arena, const struct program *program, uint32_t loop)
{
    index_list arrays = {0};
    LIST_EACH (node, program->loops.items[loop].source.nodes)
        LIST_EACH (use, program->profile->nodes.items[*node].uses)
            if (!lists(arrays, use->array))
                *LIST_PUSH(arena, arrays) = use->array;
    return arrays;
}

static void mark(struct ordering *ordering, uint32_t loop, bool is_kernel)
{
    LIST_EACH (node, ordering->program->loops.items[loop].source.nodes)
        ordering->is_kernel[*node] = is_kernel;
}

static double gain_of(struct ordering *ordering, struct waiting *kernel)
{
    if (!isnan(kernel->gain))
        return kernel->gain;
    kernel->gain = kernel->own_gain;
    mark(ordering, kernel->loop, true);
    LIST_EACH (array, kernel->arrays)
        kernel->gain += ordering->copy_seconds[*array] - array_copy_seconds(&ordering->transfers, *array);
    mark(ordering, kernel->loop, false);
    return kernel->gain;
}

/* The one that gains most. Where each loses to its copies, the hottest starts a group that may gain. */
static struct waiting *next_kernel(struct ordering *ordering)
{
    struct waiting *hottest = NULL, *best = NULL;
    LIST_EACH (kernel, ordering->kernels) {
        if (kernel->ported)
            continue;
        hottest = hottest ? hottest : kernel;
        if (gain_of(ordering, kernel) > (best ? best->gain : 0))
            best = kernel;
    }
    return best ? best : hottest;
}

static void port(struct ordering *ordering, struct waiting *kernel)
{
    kernel->ported = true;
    mark(ordering, kernel->loop, true);
    LIST_EACH (array, kernel->arrays) {
        ordering->copy_seconds[*array] = array_copy_seconds(&ordering->transfers, *array);
        LIST_EACH (other, ordering->kernels)
            if (lists(other->arrays, *array))
                other->gain = NAN;
    }
}

static index_list porting_order(struct arena *arena, const struct projection *projection)
{
    const struct program *program = projection->scenario.program;
    double *own_gains = ARENA_NEW(arena, double, program->loops.count);
    index_list order = projection->kernels;
    LIST_OWN(arena, order);
    LIST_EACH (loop, order)
        own_gains[*loop] =
            program->loops.items[*loop].host_seconds - price_seconds(&projection->outcomes[*loop].price);
    sort_heaviest_first(order, own_gains);
    struct ordering ordering = {.program = program,
                                .is_kernel = ARENA_NEW(arena, bool, program->profile->nodes.count),
                                .copy_seconds = ARENA_NEW(arena, double, program->profile->arrays.count)};
    ordering.transfers = scenario_transfers(&projection->scenario, ordering.is_kernel);
    for (size_t i = 0; i < order.count && i < ORDERED_LIMIT; i++)
        *LIST_PUSH(arena, ordering.kernels) =
            (struct waiting){order.items[i], arrays_of(arena, program, order.items[i]),
                             own_gains[order.items[i]], .gain = NAN};
    for (size_t i = 0; i < ordering.kernels.count; i++) {
        struct waiting *kernel = next_kernel(&ordering);
        port(&ordering, kernel);
        order.items[i] = kernel->loop;
    }
    return order;
}

static int by_index(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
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
    index_list order = porting_order(arena, projection), loops = {0};
    step_list steps = {0};
    double seconds = planned_seconds_with(projection, loops);
    for (size_t i = 0; i < order.count; i++) {
        index_list done = {order.items, i + 1, i + 1};
        bool last = done.count == order.count;
        *LIST_PUSH(arena, loops) = order.items[i];
        if (!last && (i >= ORDERED_LIMIT || planned_seconds_with(projection, done) > step_gain * seconds))
            continue;
        qsort(loops.items, loops.count, sizeof *loops.items, by_index);
        struct plan_step *step = LIST_PUSH(arena, steps);
        *step = (struct plan_step){loops, last ? projection->job : projection_with(arena, projection, done)};
        seconds = step->job.planned_seconds;
        loops = (index_list){0};
    }
    return steps;
}
