#include "model/projection/streams.h"

#include "model/projection/mapping.h"
#include "model/projection/ranks.h"

#include <math.h>

/* A copy that goes with this share of a kernel's launches is taken to go with each. */
static const double nearly_all = 0.9;

struct engine_load {
    enum engine engine;
    double seconds;
};

static struct engine_load busiest_engine(const struct target *target, struct stages stages)
{
    double kernels = target->concurrent_kernels ? stages.crowded_seconds : stages.kernel_seconds;
    double copies = stages.in_seconds + stages.out_seconds;
    if (!target->copy_engines)
        return (struct engine_load){copies > kernels ? ENGINE_COPIES : ENGINE_KERNELS, copies + kernels};
    struct engine_load link = {ENGINE_COPIES, copies};
    if (target->copy_engines > 1)
        link = stages.in_seconds >= stages.out_seconds
                   ? (struct engine_load){ENGINE_COPY_IN, stages.in_seconds}
                   : (struct engine_load){ENGINE_COPY_OUT, stages.out_seconds};
    return link.seconds > kernels ? link : (struct engine_load){ENGINE_KERNELS, kernels};
}

/* An item ends one turn of the busiest engine after the item before it, or one whole item's time after the
 * item before it on its own stream, whichever is later. */
struct pipeline_time pipeline_time(const struct target *target, struct stages stages, double items,
                                   uint32_t streams)
{
    struct engine_load busiest = busiest_engine(target, stages);
    double whole = stages.in_seconds + stages.kernel_seconds + stages.out_seconds;
    double later = fmax(items - 1, 0), rounds = floor(later / fmax(streams, 1));
    double by_engine = later * busiest.seconds;
    double by_streams = rounds * whole + (later - rounds * fmax(streams, 1)) * busiest.seconds;
    return (struct pipeline_time){whole + fmax(by_engine, by_streams),
                                  by_streams > by_engine ? ENGINE_STREAMS : busiest.engine};
}

/* What runs in a node over the whole job, nested loops included. */
struct load {
    struct stages stages;
    double saved_seconds; /* by the best pipelines in it */
    struct pipeline own;  /* with no items unless it saves more than those inside it */
    const struct priced_kernel *kernel;
    bool carries_state, feeds_back, returns_state;
    struct stages cuttable; /* of a kernel: the copies that can be cut into pieces with it */
    double cuttable_copies[DIRECTION_COUNT];
};

struct finder {
    const struct scenario *scenario;
    const struct profile *profile;
    struct load *loads; /* for each node */
    double rank_share;
};

/* The share of its time for which a kernel needs the whole device. */
static double crowded_share(const struct target *target, const struct price *price)
{
    const struct kernel_estimate *estimate = &price->estimate;
    if (price->method != PRICING_MODEL || estimate->kernel_seconds <= 0)
        return 1;
    const double *bounds = estimate->bound_seconds;
    double block = fmax(estimate->block[0], 1) * fmax(estimate->block[1], 1) * fmax(estimate->block[2], 1);
    double units = fmin(ceil(estimate->threads / block) / target->compute_units, 1);
    double slots =
        estimate->threads / (estimate->occupancy * target->max_threads_per_unit * target->compute_units);
    double seconds = fmax(fmin(slots, 1) * estimate->kernel_seconds,
                          units * fmax(fmax(bounds[BOUND_COMPUTE], bounds[BOUND_L1]), bounds[BOUND_L2]));
    seconds = fmax(seconds, fmax(fmax(bounds[BOUND_LLC], bounds[BOUND_DRAM]), bounds[BOUND_ATOMICS]));
    seconds = fmax(seconds + estimate->launch_seconds, (double)estimate->launches * target->launch_period);
    return fmin(seconds / estimate_seconds(estimate), 1);
}

/* Whether an iteration of the loop may need what an earlier one left in the array. */
static bool is_carried(const struct finder *finder, uint32_t node, uint32_t array)
{
    LIST_EACH (use, finder->profile->nodes.items[node].uses)
        if (use->array == array)
            return use->total.exposed && use->total.written;
    return false;
}

static void add_kernel(struct finder *finder, const struct priced_kernel *kernel, uint32_t index)
{
    const struct node *nodes = finder->profile->nodes.items;
    const struct price *price = &kernel->price;
    double seconds = price_in_context(finder->scenario->program, kernel, index);
    double result_seconds =
        price->result_seconds ? seconds * price->result_seconds / price_seconds(price) : 0;
    seconds -= result_seconds;
    double crowded_seconds = seconds * crowded_share(finder->scenario->target, price);
    finder->loads[index].kernel = kernel;
    for (uint32_t node = index; node != PROFILE_ROOT; node = nodes[node].parent) {
        struct load *load = &finder->loads[node];
        load->stages.kernel_seconds += seconds;
        load->stages.crowded_seconds += crowded_seconds;
        load->stages.out_seconds += result_seconds;
        for (size_t i = 0; i < nodes[index].uses.count && !load->carries_state; i++)
            load->carries_state = is_carried(finder, node, nodes[index].uses.items[i].array);
    }
}

/* Whether every access of the array in the node moves along with the kernel's own index. */
static bool moves_with(const struct profile *profile, const struct node *node, uint32_t array,
                       const struct node *kernel)
{
    LIST_EACH (index, node->accesses) {
        const struct access *access = &profile->accesses.items[*index];
        LIST_EACH (share, access->arrays)
            if (share->array == array && (!exact_within(&access->pattern, kernel) ||
                                          !access->pattern.strides.items[kernel->depth - 1].step))
                return false;
    }
    LIST_EACH (child, node->children)
        if (!moves_with(profile, &profile->nodes.items[*child], array, kernel))
            return false;
    return true;
}

static double *stage_of(struct stages *stages, enum direction direction)
{
    return direction == TO_DEVICE ? &stages->in_seconds : &stages->out_seconds;
}

static void add_copy(struct finder *finder, const struct copy *copy)
{
    const struct node *nodes = finder->profile->nodes.items, *kernel = &nodes[copy->kernel];
    for (uint32_t node = copy->loop; node != PROFILE_ROOT; node = nodes[node].parent) {
        struct load *load = &finder->loads[node];
        *stage_of(&load->stages, copy->direction) += copy->seconds;
        bool *carried = copy->direction == TO_DEVICE ? &load->feeds_back : &load->returns_state;
        *carried = *carried || is_carried(finder, node, copy->array);
    }
    if (!profile_has_regions(finder->profile) &&
        copy->count >= nearly_all * finder->rank_share * (double)kernel->calls &&
        moves_with(finder->profile, kernel, copy->array, kernel)) {
        *stage_of(&finder->loads[copy->kernel].cuttable, copy->direction) += copy->seconds;
        finder->loads[copy->kernel].cuttable_copies[copy->direction] += copy->count;
    }
}

static struct pipeline run_pipeline(const struct finder *finder, struct pipeline pipeline, double calls)
{
    struct pipeline_time time = pipeline_time(finder->scenario->target, pipeline.stages, pipeline.items,
                                              finder->scenario->options.streams);
    pipeline.seconds = calls * time.seconds;
    pipeline.bound = time.bound;
    return pipeline;
}

/* Iterations overlap unless what goes to the device may depend on what came back. Kernels that hand data on
 * from one iteration to the next cannot share the device. */
static struct pipeline over_iterations(const struct finder *finder, uint32_t index)
{
    const struct node *node = &finder->profile->nodes.items[index];
    const struct load *load = &finder->loads[index];
    struct stages all = load->stages;
    if (node->iterations <= node->calls || load->feeds_back || (load->returns_state && all.in_seconds > 0))
        return (struct pipeline){0};
    double items = finder->rank_share * (double)node->iterations;
    struct pipeline pipeline = {
        .node = index,
        .items = (double)node->iterations / (double)node->calls,
        .stages = {all.in_seconds / items, all.kernel_seconds / items, all.out_seconds / items,
                   (load->carries_state ? all.kernel_seconds : all.crowded_seconds) / items},
        .serial_seconds = all.in_seconds + all.kernel_seconds + all.out_seconds};
    return run_pipeline(finder, pipeline, finder->rank_share * (double)node->calls);
}

/* Each piece pays for its own copies and launch, and takes at least as long as one wave of threads. */
static struct pipeline over_pieces(const struct finder *finder, uint32_t index)
{
    const struct target *target = finder->scenario->target;
    const struct load *load = &finder->loads[index];
    const struct kernel_estimate *estimate = &load->kernel->price.estimate;
    double pieces = finder->scenario->options.streams, more = (pieces - 1) * target->copy_latency;
    double calls = fmax(finder->rank_share * (double)finder->profile->nodes.items[index].calls, 1);
    double waves = estimate->threads / ((double)target->max_threads_per_unit * target->compute_units);
    double kernel = load->stages.kernel_seconds / calls,
           launch = target->shortest_kernel + target->launch_gap;
    struct pipeline pipeline = {
        .node = index,
        .cut = true,
        .items = pieces,
        .stages = {(load->cuttable.in_seconds + more * load->cuttable_copies[TO_DEVICE]) / calls / pieces,
                   kernel / fmin(pieces, fmax(waves, 1)) + launch,
                   (load->cuttable.out_seconds + more * load->cuttable_copies[FROM_DEVICE]) / calls / pieces,
                   kernel / pieces + launch},
        .serial_seconds =
            load->cuttable.in_seconds + load->stages.kernel_seconds + load->cuttable.out_seconds};
    return run_pipeline(finder, pipeline, calls);
}

static void collect(struct arena *arena, const struct finder *finder, uint32_t node, pipeline_list *pipelines)
{
    if (finder->loads[node].own.items) {
        *LIST_PUSH(arena, *pipelines) = finder->loads[node].own;
        return;
    }
    LIST_EACH (child, finder->profile->nodes.items[node].children)
        if (finder->loads[*child].saved_seconds > 0)
            collect(arena, finder, *child, pipelines);
}

pipeline_list find_pipelines(struct arena *arena, const struct scenario *scenario, kernel_list kernels,
                             copy_list copies)
{
    const double least_saving = 1e-6; /* of the serial time: less is rounding */
    const struct profile *profile = scenario->program->profile;
    pipeline_list pipelines = {0};
    if (scenario->options.streams < 2)
        return pipelines;
    struct arena scratch = {0};
    struct finder finder = {scenario, profile, ARENA_NEW(&scratch, struct load, profile->nodes.count),
                            split_over_gpus(profile, scenario->options.ranks_per_gpu).rank_share};
    LIST_EACH (kernel, kernels)
        LIST_EACH (node, scenario->program->loops.items[kernel->loop].source.nodes)
            add_kernel(&finder, kernel, *node);
    LIST_EACH (copy, copies)
        add_copy(&finder, copy);
    for (uint32_t node = (uint32_t)profile->nodes.count; node-- > 1;) {
        struct load *load = &finder.loads[node];
        if (load->stages.kernel_seconds <= 0)
            continue;
        struct pipeline own = (load->kernel ? over_pieces : over_iterations)(&finder, node);
        if (own.serial_seconds - own.seconds > load->saved_seconds + least_saving * own.serial_seconds) {
            load->own = own;
            load->saved_seconds = own.serial_seconds - own.seconds;
        }
        finder.loads[profile->nodes.items[node].parent].saved_seconds += load->saved_seconds;
    }
    collect(arena, &finder, PROFILE_ROOT, &pipelines);
    arena_free(&scratch);
    return pipelines;
}
