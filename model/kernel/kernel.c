/* Works the model out for each sampled launch, adds what launching costs, and sums. */
#include "model/kernel/divergence.h"
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

/* Published reductions differ this much more than other kernels, by how well they were tuned. */
static const double UNTUNED_REDUCTION = 2;

const char *bound_name(enum bound bound)
{
    static const char *const names[BOUND_COUNT] = {"compute", "l1",      "l2",       "llc",   "dram",
                                                   "atomics", "latency", "dispatch", "launch"};
    return names[bound];
}

enum bound bound_largest(const double seconds[BOUND_COUNT], enum bound otherwise)
{
    enum bound largest = otherwise;
    for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
        largest = seconds[bound] > seconds[largest] ? bound : largest;
    return largest;
}

static bool can_descend(const struct profile *profile, const struct node *node)
{
    return node->children.count == 1 && !profile->nodes.items[node->children.items[0]].folded;
}

/* The innermost loop that can be collapsed with the one at `node`. */
static const struct node *innermost(const struct profile *profile, uint32_t node)
{
    const struct node *loop = &profile->nodes.items[node];
    while (can_descend(profile, loop))
        loop = &profile->nodes.items[loop->children.items[0]];
    return loop;
}

uint32_t kernel_collapse_limit(const struct profile *profile, uint32_t node)
{
    return innermost(profile, node)->depth - profile->nodes.items[node].depth + 1;
}

static bool check_request(const struct profile *profile, const struct kernel_request *request,
                          struct error *error)
{
    if (request->node == PROFILE_ROOT || request->node >= profile->nodes.count)
        return error_set(error, "only a loop can be a kernel");
    if (profile->nodes.items[request->node].folded) {
        error_set(error, "the loop was entered by recursion or nested too deeply, so its work is unknown");
        return error_hint(error, "offload a loop round it");
    }
    uint32_t collapse = request->mapping.collapse, limit = kernel_collapse_limit(profile, request->node);
    if (collapse >= 1 && collapse <= limit)
        return request->mapping.lanes <= collapse ||
               error_set(error, "only a collapsed loop can lie across lanes");
    const struct node *last = innermost(profile, request->node);
    if (collapse == 0)
        error_set(error, "collapse must be at least 1");
    else if (last->children.count > 1)
        error_set(error, "collapse=%u is not possible: the loop at line %u has %zu loops directly inside it",
                  collapse, last->place.line, last->children.count);
    else
        error_set(
            error,
            "collapse=%u is not possible: no loop that can become threads ran inside the one at line %u",
            collapse, last->place.line);
    return error_hint(
        error, "each collapsed loop must be its parent's only child; the most here is collapse=%u", limit);
}

bool kernel_model_build(struct arena *arena, const struct profile *profile, const struct target *target,
                        const struct kernel_request *request, struct kernel_model *kernel,
                        struct error *error)
{
    if (!check_request(profile, request, error))
        return false;
    kernel->nest = nest_build(arena, profile, target, request->node, request->mapping);
    const struct nest *nest = &kernel->nest;
    kernel->launches = launches_collect(arena, nest);
    const struct launch *heaviest = &kernel->launches.launches.items[kernel->launches.heaviest];
    if (!block_shape_choose(nest, heaviest, request->mapping.block, &kernel->block, error))
        return false;
    struct grid grid = grid_lay_out(nest, heaviest, &kernel->block);
    kernel->divergence = divergence_measure(arena, nest);
    kernel->scatters = scatter_measure(arena, nest);
    scatter_correct_levels(&kernel->nest, kernel->scatters);
    kernel->code = code_generate(arena, nest);
    struct request_cost *requests =
        replay_requests(arena, nest, heaviest, &grid, kernel->divergence, kernel->scatters);
    conflicts_translate(arena, nest, &grid, kernel->scatters, requests);
    kernel->requests = requests;
    return true;
}

struct launch_model launch_model_build(struct arena *arena, const struct kernel_model *kernel,
                                       const struct launch *launch)
{
    const struct nest *nest = &kernel->nest;
    struct launch_model model = {.launch = launch, .grid = grid_lay_out(nest, launch, &kernel->block)};
    model.executions = executions_count(arena, nest, launch, &model.grid, kernel->divergence);
    model.schedules = code_schedule(arena, nest, launch);
    group_list groups =
        groups_collect(arena, nest, launch, &model.grid, kernel->divergence, kernel->scatters);
    model.locality = locality_analyse(arena, nest, launch, &model.grid, model.schedules, groups);
    model.conflicts = conflicts_measure(arena, nest, &model.grid, model.schedules, groups);
    model.spills = spills_measure(arena, nest, &model.grid);
    return model;
}

static struct bounds bounds_of(struct arena *arena, const struct kernel_model *kernel,
                               const struct launch_model *launch, const struct warmth *warmth, enum port port)
{
    struct traffic traffic = traffic_count(arena, kernel, launch, warmth);
    struct demand demand = demand_count(kernel, launch, &traffic);
    struct bounds direct = bounds_direct(kernel, launch, &traffic, &demand);
    return port == PORT_IDEAL ? bounds_ideal(kernel, launch, &traffic, &direct) : direct;
}

/* A reduction's result has to be read back, which is a second wait. */
double launch_seconds(const struct nest *nest, enum launch_mode mode, double kernel_seconds)
{
    if (mode == LAUNCH_SYNCED)
        return nest->target->launch_sync * (nest->reduces_whole_grid ? 2 : 1);
    return fmax(nest->target->launch_gap, nest->target->launch_period - kernel_seconds);
}

static void add_launches(const struct kernel_model *kernel, const struct bounds *bounds,
                         enum launch_mode mode, double launches, struct kernel_estimate *estimate)
{
    const struct target *target = kernel->nest.target;
    double cycle = kernel->launches.correction / target->clock;
    double seconds = bounds_combine(bounds) * cycle + target->shortest_kernel;
    double on_top = launch_seconds(&kernel->nest, mode, seconds);
    const double alone[BOUND_COUNT] = {
        [BOUND_COMPUTE] = bounds->compute * cycle,
        [BOUND_L1] = bounds->l1 * cycle,
        [BOUND_L2] = fmax(bounds->l2, bounds->port) * cycle,
        [BOUND_LLC] = bounds->llc * cycle,
        [BOUND_DRAM] = bounds->dram * cycle,
        [BOUND_ATOMICS] = bounds->atomics * cycle,
        [BOUND_LATENCY] = bounds->latency * cycle,
        [BOUND_DISPATCH] = bounds->dispatch * cycle,
        [BOUND_LAUNCH] = target->shortest_kernel + on_top,
    };
    estimate->kernel_seconds += launches * seconds;
    estimate->launch_seconds += launches * on_top;
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        estimate->bound_seconds[bound] += launches * alone[bound];
}

/* Real warps drift apart, so a cache may keep what it would lose with them in step. This is the most that
 * they gain. */
static double drifting_gain(struct arena *arena, const struct kernel_model *kernel,
                            const struct launch_model *launch, const struct warmth *warmth,
                            const struct bounds *in_step)
{
    struct launch_model drifting = *launch;
    if (!locality_drifting(arena, &kernel->nest, &launch->locality, &drifting.locality))
        return 0;
    struct bounds bounds = bounds_of(arena, kernel, &drifting, warmth, PORT_DIRECT);
    return fmax(0, bounds_combine(in_step) - bounds_combine(&bounds)) * kernel->launches.correction /
           kernel->nest.target->clock;
}

/* Gives the seconds that drifting warps could save. */
static double sum_launches(struct arena *arena, const struct kernel_model *kernel,
                           const struct kernel_request *request, struct kernel_estimate *estimate)
{
    const struct warmth *warmth = warmth_measure(arena, &kernel->nest, &request->reuse);
    double gain = 0;
    LIST_EACH (launch, kernel->launches.launches) {
        struct arena scratch = {0};
        struct launch_model model = launch_model_build(&scratch, kernel, launch);
        struct bounds bounds = bounds_of(&scratch, kernel, &model, warmth, request->port);
        add_launches(kernel, &bounds, request->launch, launch->weight, estimate);
        gain += launch->weight * drifting_gain(&scratch, kernel, &model, warmth, &bounds);
        if (launch == kernel->launches.launches.items && estimate->launches > 1) {
            struct bounds cold = bounds_of(&scratch, kernel, &model, NULL, request->port);
            estimate->cold_seconds =
                fmax(0, bounds_combine(&cold) - bounds_combine(&bounds)) / kernel->nest.target->clock;
        }
        if (launch == &kernel->launches.launches.items[kernel->launches.heaviest])
            estimate->threads =
                launch->loops[kernel->nest.collapse - 1].iterations > 0 ? model.grid.threads : 0;
        arena_free(&scratch);
    }
    return gain;
}

static struct kernel_estimate estimate_of(struct arena *arena, const struct kernel_model *kernel,
                                          const struct kernel_request *request)
{
    struct kernel_estimate estimate = {.launches = kernel->nest.loops.items[0].node->calls,
                                       .registers = kernel->block.registers,
                                       .occupancy = kernel->block.occupancy.warp_share};
    for (uint32_t i = 0; i < kernel->block.dimensions; i++)
        estimate.block[i] = kernel->block.size[i];
    double drifting = sum_launches(arena, kernel, request, &estimate);
    estimate.bound = bound_largest(estimate.bound_seconds, BOUND_LAUNCH);
    struct error_range range = error_range_of(estimate.bound, target_support(kernel->nest.target));
    double seconds = estimate_seconds(&estimate);
    bool only_reduces = kernel->nest.reduces_whole_grid && kernel->nest.loops.count == kernel->nest.collapse;
    estimate.low_seconds = range.low * (seconds - drifting);
    estimate.high_seconds = range.high * seconds * (only_reduces ? UNTUNED_REDUCTION : 1);
    return estimate;
}

bool kernel_estimate(const struct profile *profile, const struct target *target,
                     const struct kernel_request *request, struct kernel_estimate *estimate,
                     struct error *error)
{
    struct arena arena = {0};
    struct kernel_model kernel;
    bool possible = kernel_model_build(&arena, profile, target, request, &kernel, error);
    if (possible)
        *estimate = estimate_of(&arena, &kernel, request);
    arena_free(&arena);
    return possible;
}
