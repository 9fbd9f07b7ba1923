#include "model/kernel/executions.h"

#include "model/kernel/numbers.h"

/* Executions by one warp, where the mean does not tell. */
struct extremes {
    double longest; /* by the warp with the most */
    double block;   /* by each warp of the busiest block: ragged data lengthens one, a triangle them all */
    double limit;   /* if it took every branch and the longest trips */
};

struct counter {
    const struct nest *nest;
    const struct launch *launch;
    const struct grid *grid;
    const double *divergence;
    struct extremes *loops; /* of iterations */
};

/* Of what runs `count` times in the body of a loop. If any thread takes a branch outside its loops, the
 * longest is held to. */
static struct extremes within(const struct counter *counter, uint32_t loop, double count)
{
    double share = ratio(count, counter->launch->loops[loop].iterations),
           always = share > 0 ? fmax(1, share) : 0;
    const struct extremes *body = &counter->loops[loop];
    share = counter->nest->loops.items[loop].threaded ? always : share;
    return (struct extremes){body->longest * share, body->block * share, body->limit * always};
}

/* How much longer than the mean an affine trip count is, at the worst corner of the grid. */
static double triangle_excess(const struct counter *counter, const struct node *node)
{
    double excess = 0;
    for (uint32_t i = 0; i < counter->nest->collapse; i++) {
        const struct stride *stride = &node->trips.strides.items[counter->nest->first_level + i];
        if (stride_regular(stride))
            excess += fabs((double)stride->step) * (counter->grid->trips[i] - 1) / 2;
    }
    return excess;
}

static bool ragged(const struct nest *nest, const struct node *node)
{
    for (uint32_t i = 0; i < nest->collapse; i++) {
        const struct stride *stride = &node->trips.strides.items[nest->first_level + i];
        if (stride->matched != stride->seen)
            return true;
    }
    return false;
}

static struct extremes iteration_extremes(const struct counter *counter, uint32_t index)
{
    const struct nest_loop *loop = &counter->nest->loops.items[index];
    if (loop->threaded)
        return (struct extremes){1, 1, 1};
    struct extremes calls = within(counter, loop->parent, counter->launch->loops[index].calls);
    double mean = launch_trips(counter->launch, index), most = fmax(mean, (double)loop->node->most_trips);
    double smooth = fmin(most, mean + triangle_excess(counter, loop->node));
    /* A thread that enters the loop many times does not meet the longest each time. */
    double outlier = ragged(counter->nest, loop->node) ? (most - smooth) * fmin(1, calls.longest) : 0;
    return (struct extremes){calls.longest * smooth + outlier, calls.block * smooth, calls.limit * most};
}

static struct execution_count spread(const struct counter *counter, double lanes, double divergence,
                                     struct extremes extremes)
{
    const struct grid *grid = counter->grid;
    double all = lanes * divergence * grid->warps / grid->threads;
    all = fmin(all, fmax(lanes / counter->nest->target->warp_width, grid->warps * extremes.limit));
    double mean = all / grid->warps, longest = clamp(extremes.longest, mean, fmax(mean, lanes));
    double busiest_block = longest + (grid->block_warps - 1) * clamp(extremes.block, mean, longest);
    double unit = busiest_block + (grid->unit_blocks - 1) * all / grid->blocks;
    return (struct execution_count){
        lanes, {[SCOPE_DEVICE] = all, [SCOPE_UNIT] = fmin(unit, fmax(all, longest)), [SCOPE_WARP] = longest}};
}

/* Code round the lane loop's iterations runs in every thread. */
static struct execution_count count_segment(const struct counter *counter, uint32_t index)
{
    const struct nest_segment *segment = &counter->nest->segments.items[index];
    const struct nest_loop *loop = &counter->nest->loops.items[segment->loop];
    const struct loop_count *counts = &counter->launch->loops[segment->loop];
    double count = counter->launch->segments[index];
    if (loop->threaded && (segment->segment->per_call || loop != nest_lane_loop(counter->nest))) {
        double share = ratio(count, segment->segment->per_call ? counts->calls : counts->iterations);
        double most = share > 0 ? fmax(1, share) : 0;
        return spread(counter, share * counter->grid->threads, 1, (struct extremes){most, most, most});
    }
    uint32_t body = segment->segment->per_call ? loop->parent : segment->loop;
    return spread(counter, count, counter->divergence[index], within(counter, body, count));
}

struct executions executions_count(struct arena *arena, const struct nest *nest, const struct launch *launch,
                                   const struct grid *grid, const double *divergence)
{
    struct counter counter = {nest, launch, grid, divergence,
                              ARENA_NEW(arena, struct extremes, nest->loops.count)};
    struct executions executions = {ARENA_NEW(arena, struct execution_count, nest->loops.count),
                                    ARENA_NEW(arena, struct execution_count, nest->segments.count)};
    for (uint32_t i = 0; i < nest->loops.count; i++) {
        const struct nest_loop *loop = &nest->loops.items[i];
        counter.loops[i] = iteration_extremes(&counter, i);
        double lanes = loop->threaded ? grid->threads : launch->loops[i].iterations;
        double idle = loop->threaded || loop->header == NEST_NONE ? 1 : divergence[loop->header];
        executions.loops[i] = spread(&counter, lanes, idle, counter.loops[i]);
    }
    for (uint32_t i = 0; i < nest->segments.count; i++)
        executions.segments[i] = count_segment(&counter, i);
    return executions;
}
