#include "model/projection/pricing.h"

#include "base/integers.h"
#include "model/projection/host_time.h"
#include "model/projection/libraries.h"
#include "model/projection/ranks.h"
#include "model/projection/rough.h"
#include "model/projection/teams.h"
#include "model/region.h"

#include <math.h>

static struct reuse reuse_of(struct arena *arena, const struct scenario *scenario, uint32_t node,
                             index_list kernels)
{
    const struct profile *profile = scenario->program->profile;
    if (kernels.count)
        return reuse_among(arena, profile, node, kernels.items, kernels.count);
    const struct node *parent = &profile->nodes.items[profile->nodes.items[node].parent];
    struct reuse reuse = {0};
    LIST_EACH (use, parent->uses)
        reuse.cycle_bytes += (double)use->largest.touched;
    return reuse;
}

/* The description of a launch comes from the heaviest part. */
static void add_estimate(struct kernel_estimate *sum, struct kernel_estimate part, double *heaviest_seconds)
{
    struct kernel_estimate other = part;
    if (part.kernel_seconds >= *heaviest_seconds) {
        *heaviest_seconds = part.kernel_seconds;
        other = *sum;
        *sum = part;
    }
    sum->launches += other.launches;
    sum->kernel_seconds += other.kernel_seconds;
    sum->launch_seconds += other.launch_seconds;
    sum->low_seconds += other.low_seconds;
    sum->high_seconds += other.high_seconds;
    sum->cold_seconds += other.cold_seconds;
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        sum->bound_seconds[bound] += other.bound_seconds[bound];
}

/* A synced launch has paid for this already. */
static double result_seconds(const struct scenario *scenario, const struct node *node)
{
    const struct outside_call *routine = routine_of(node);
    bool reduces = node->reductions.count || (routine && routine_shape(routine).returns_a_number);
    bool copied = reduces && scenario->options.launch == LAUNCH_QUEUED && !scenario->target->integrated;
    return copied ? (double)node->calls * scenario->target->copy_latency : 0;
}

static bool estimate_context(const struct scenario *scenario, uint32_t node, struct offload offload,
                             index_list kernels, struct kernel_estimate *estimate, struct error *error)
{
    const struct profile *profile = scenario->program->profile;
    const struct outside_call *routine = routine_of(&profile->nodes.items[node]);
    if (routine) {
        *estimate = estimate_routine(scenario->target, routine, scenario->options.launch);
        return true;
    }
    struct arena scratch = {0};
    /* In some contexts the inner loops never ran. */
    struct mapping mapping = offload.mapping;
    uint32_t limit = kernel_collapse_limit(profile, node);
    if (mapping.collapse > limit)
        mapping = (struct mapping){.collapse = limit};
    struct kernel_request request = {.node = node,
                                     .mapping = mapping,
                                     .port = scenario->options.port,
                                     .launch = scenario->options.launch,
                                     .reuse = reuse_of(&scratch, scenario, node, kernels)};
    bool done = offload.teams ? estimate_teams(scenario->program, scenario->target, &request, estimate, error)
                              : (profile_has_regions(profile) ? region_estimate : kernel_estimate)(
                                    profile, scenario->target, &request, estimate, error);
    arena_free(&scratch);
    if (!done) {
        const struct place *place = &profile->nodes.items[node].place;
        snprintf(error->file, sizeof error->file, "%s", place->file);
        error->line = (int)place->line;
    }
    return done;
}

/* A loop that calls BLAS is a kernel only if --offload insists. The calls' work must still be done. */
static void add_routines_inside(const struct scenario *scenario, const struct node *node,
                                struct kernel_estimate *estimate, double *heaviest_seconds)
{
    LIST_EACH (child, node->children) {
        const struct node *inner = &scenario->program->profile->nodes.items[*child];
        const struct outside_call *routine = routine_of(inner);
        if (routine)
            add_estimate(estimate, estimate_routine(scenario->target, routine, scenario->options.launch),
                         heaviest_seconds);
        add_routines_inside(scenario, inner, estimate, heaviest_seconds);
    }
}

/* From all the ranks' launches, made one at a time, to those of the busiest GPU, made in batches. */
static void apply_options(const struct scenario *scenario, struct price *price)
{
    struct gpu_split split = split_over_gpus(scenario->program->profile, scenario->options.ranks_per_gpu);
    struct kernel_estimate *estimate = &price->estimate;
    double before = estimate_seconds(estimate);
    double launching = estimate->launch_seconds * split.rank_share;
    estimate->launches = count_from(
        ceil((double)estimate->launches * split.ranks_each / rank_count(scenario->program->profile)));
    estimate->kernel_seconds *= split.work_share;
    estimate->launch_seconds = launching / fmax(scenario->options.launch_batch, 1);
    price->result_seconds *= split.rank_share;
    double change = before > 0 ? estimate_seconds(estimate) / before : 1;
    estimate->low_seconds *= change;
    estimate->high_seconds *= change;
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        estimate->bound_seconds[bound] *= bound == BOUND_LAUNCH ? split.rank_share : split.work_share;
    estimate->bound_seconds[BOUND_LAUNCH] -= launching - estimate->launch_seconds;
    estimate->bound = bound_largest(estimate->bound_seconds, estimate->bound);
}

bool price_loop(const struct scenario *scenario, struct offload offload, index_list kernels,
                struct price *price, struct error *error)
{
    const struct program_loop *loop = &scenario->program->loops.items[offload.loop];
    *price = (struct price){.mapping = offload.mapping, .teams = offload.teams};
    price->method = loop->routine ? PRICING_LIBRARY : loop->region ? PRICING_COUNTERS : PRICING_MODEL;
    double heaviest_seconds = 0;
    LIST_EACH (node, loop->source.nodes) {
        struct kernel_estimate part;
        if (!estimate_context(scenario, *node, offload, kernels, &part, error))
            return false;
        add_estimate(&price->estimate, part, &heaviest_seconds);
        const struct node *context = &scenario->program->profile->nodes.items[*node];
        price->result_seconds += result_seconds(scenario, context);
        if (loop->obstacle)
            add_routines_inside(scenario, context, &price->estimate, &heaviest_seconds);
    }
    apply_options(scenario, price);
    return true;
}

struct price price_roughly(const struct scenario *scenario, struct offload offload)
{
    const struct profile *profile = scenario->program->profile;
    const struct source_loop *loop = &scenario->program->loops.items[offload.loop].source;
    struct price price = {.method = PRICING_ROUGH, .mapping = offload.mapping};
    double threads = 0, launches = 0;
    LIST_EACH (context, loop->nodes) {
        const struct node *node = &profile->nodes.items[*context];
        launches += (double)node->calls;
        price.result_seconds += result_seconds(scenario, node);
        for (uint32_t level = 1; level < offload.mapping.collapse && node->children.count; level++)
            node = &profile->nodes.items[node->children.items[0]];
        threads += (double)node->iterations;
    }
    price.estimate = estimate_roughly(profile, scenario->target, loop, threads / fmax(launches, 1),
                                      scenario->options.launch);
    apply_options(scenario, &price);
    return price;
}

double price_seconds(const struct price *price)
{
    return estimate_seconds(&price->estimate) + price->result_seconds;
}

/* Launches cost the same in every context, and the kernels' time follows their work. */
double price_in_context(const struct program *program, const struct priced_kernel *kernel, uint32_t node)
{
    const struct source_loop *loop = &program->loops.items[kernel->loop].source;
    const struct node *nodes = program->profile->nodes.items;
    double calls = 0, work = loop_sum(loop, program->nominal_seconds);
    LIST_EACH (context, loop->nodes)
        calls += (double)nodes[*context].calls;
    double call_share = (double)nodes[node].calls / fmax(calls, 1);
    double work_share = work > 0 ? program->nominal_seconds[node] / work : call_share;
    const struct price *price = &kernel->price;
    return work_share * price->estimate.kernel_seconds +
           call_share * (price->estimate.launch_seconds + price->result_seconds);
}

struct transfer_setting scenario_transfers(const struct scenario *scenario, const bool *is_kernel)
{
    return (struct transfer_setting){.profile = scenario->program->profile,
                                     .timelines = scenario->program->timelines,
                                     .target = scenario->target,
                                     .data = scenario->options.data,
                                     .memory = scenario->options.memory,
                                     .ranks_per_gpu = scenario->options.ranks_per_gpu,
                                     .is_kernel = is_kernel};
}
