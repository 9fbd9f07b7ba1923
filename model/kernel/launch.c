#include "model/kernel/launch.h"

#include "model/kernel/numbers.h"

/* Samples that are further than this from the true total have missed, or overweighted, rare large calls. */
static const double SAMPLING_TOLERANCE = 1.5;

double launch_trips(const struct launch *launch, uint32_t loop)
{
    return ratio(launch->loops[loop].iterations, launch->loops[loop].calls);
}

static struct launch empty_launch(struct arena *arena, const struct nest *nest, double weight)
{
    return (struct launch){.weight = weight,
                           .loops = ARENA_NEW(arena, struct loop_count, nest->loops.count),
                           .segments = ARENA_NEW(arena, double, nest->segments.count),
                           .families = ARENA_NEW(arena, struct distinct_bytes, nest->arrays.count)};
}

static void add_footprint(const struct nest *nest, struct launch *launch, uint32_t id, struct footprint bytes,
                          double share)
{
    uint32_t array = id_map_find(&nest->array_ids, id);
    if (array == NEST_NONE)
        return;
    struct distinct_bytes *sum = &launch->families[nest->arrays.items[array].family];
    sum->read += share * (double)bytes.read;
    sum->written += share * (double)bytes.written;
    sum->exposed += share * (double)bytes.exposed;
    sum->touched += share * (double)bytes.touched;
}

static void count_operations(const struct nest *nest, struct launch *launch)
{
    for (size_t i = 0; i < nest->segments.count; i++)
        for (int op = 0; op < OP_COUNT; op++)
            launch->operations += launch->segments[i] * nest->segments.items[i].segment->ops[op];
    LIST_EACH (access, nest->accesses)
        launch->operations += launch->segments[access->segment] * access->requests;
}

static struct launch mean_launch(struct arena *arena, const struct nest *nest)
{
    const struct node *kernel = nest->loops.items[0].node;
    struct launch launch = empty_launch(arena, nest, (double)kernel->calls);
    for (size_t i = 0; i < nest->loops.count; i++) {
        const struct node *node = nest->loops.items[i].node;
        launch.loops[i] = (struct loop_count){ratio((double)node->calls, launch.weight),
                                              ratio((double)node->iterations, launch.weight)};
    }
    for (size_t i = 0; i < nest->segments.count; i++)
        launch.segments[i] = ratio((double)nest->segments.items[i].segment->count, launch.weight);
    LIST_EACH (use, kernel->uses)
        add_footprint(nest, &launch, use->array, use->total, ratio(1, launch.weight));
    count_operations(nest, &launch);
    return launch;
}

static struct launch sampled_launch(struct arena *arena, const struct nest *nest,
                                    const struct call_sample *sample)
{
    struct launch launch = empty_launch(arena, nest, (double)sample->weight);
    for (size_t level = 0; level < sample->index.count; level++)
        launch.index[level] = sample->index.items[level];
    LIST_EACH (count, sample->nodes) {
        uint32_t loop = id_map_find(&nest->loop_ids, count->node);
        if (loop != NEST_NONE)
            launch.loops[loop] = (struct loop_count){(double)count->calls, (double)count->iterations};
    }
    LIST_EACH (count, sample->segments) {
        uint32_t segment = id_map_find(&nest->segment_ids, count->segment);
        if (segment != NEST_NONE)
            launch.segments[segment] = (double)count->count;
    }
    LIST_EACH (footprint, sample->arrays)
        add_footprint(nest, &launch, footprint->array, footprint->bytes, 1);
    count_operations(nest, &launch);
    return launch;
}

static bool alike(const struct nest *nest, const struct launch *a, const struct launch *b)
{
    for (size_t i = 0; i < nest->loops.count; i++)
        if (a->loops[i].iterations != b->loops[i].iterations)
            return false;
    for (size_t i = 0; i < nest->segments.count; i++)
        if (a->segments[i] != b->segments[i])
            return false;
    for (size_t i = 0; i < nest->arrays.count; i++)
        if (a->families[i].touched != b->families[i].touched)
            return false;
    return true;
}

static void add_launch(struct arena *arena, const struct nest *nest, struct launch_set *set,
                       struct launch launch)
{
    LIST_EACH (known, set->launches)
        if (alike(nest, known, &launch)) {
            known->weight += launch.weight;
            return;
        }
    *LIST_PUSH(arena, set->launches) = launch;
}

struct launch_set launches_collect(struct arena *arena, const struct nest *nest)
{
    struct launch mean = mean_launch(arena, nest);
    struct launch_set set = {0};
    LIST_EACH (sample, nest->loops.items[0].node->samples)
        add_launch(arena, nest, &set, sampled_launch(arena, nest, sample));
    double weight = 0, operations = 0, most = 0;
    LIST_EACH (launch, set.launches) {
        weight += launch->weight;
        operations += launch->weight * launch->operations;
        if (launch->weight * launch->operations > most) {
            most = launch->weight * launch->operations;
            set.heaviest = (size_t)(launch - set.launches.items);
        }
    }
    set.correction = ratio(mean.weight * mean.operations, operations);
    if (weight == mean.weight && set.correction <= SAMPLING_TOLERANCE &&
        set.correction * SAMPLING_TOLERANCE >= 1)
        return set;
    set = (struct launch_set){.correction = 1};
    *LIST_PUSH(arena, set.launches) = mean;
    return set;
}
