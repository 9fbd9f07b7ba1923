#include "model/projection/teams.h"

#include "model/projection/team_part.h"

#include <math.h>

enum { FEWEST_SHARED_TRIPS = 16, USUAL_TEAM = 256 };

/* Assumed: no timing of such a port was there to check the estimate against. */
static const double unchecked_slowness = 1.5;

static double mean_trips(const struct node *node)
{
    return node->calls ? (double)node->iterations / (double)node->calls : 0;
}

/* A directive goes on the source loop, so it must be parallel wherever it is called from. */
static void find_shared(struct arena *arena, const struct program *program, uint32_t index,
                        index_list *shared)
{
    LIST_EACH (child, program->profile->nodes.items[index].children) {
        const struct node *node = &program->profile->nodes.items[*child];
        size_t before = shared->count;
        if (node->folded || node->path.count)
            continue;
        find_shared(arena, program, *child, shared);
        if (shared->count == before && mean_trips(node) >= FEWEST_SHARED_TRIPS &&
            program->loops.items[program->loop_of[*child]].source.verdict.parallelism == PARALLELISM_PARALLEL)
            *LIST_PUSH(arena, *shared) = *child;
    }
}

static struct team_nest team_nest_at(struct arena *arena, const struct program *program, uint32_t node,
                                     uint32_t collapse)
{
    const struct node *nodes = program->profile->nodes.items;
    struct team_nest nest = {program->profile, node, node, {0}};
    for (uint32_t level = 1; level < collapse && nodes[nest.team].children.count == 1; level++)
        nest.team = nodes[nest.team].children.items[0];
    find_shared(arena, program, nest.team, &nest.shared);
    return nest;
}

index_list team_loops(struct arena *arena, const struct program *program, uint32_t loop, uint32_t collapse)
{
    index_list loops = {0};
    LIST_EACH (node, program->loops.items[loop].source.nodes) {
        struct team_nest nest = team_nest_at(arena, program, *node, collapse);
        LIST_EACH (shared, nest.shared) {
            bool known = false;
            LIST_EACH (other, loops)
                known |= *other == program->loop_of[*shared];
            if (!known)
                *LIST_PUSH(arena, loops) = program->loop_of[*shared];
        }
    }
    return loops;
}

static uint32_t team_size(const struct team_nest *nest, const struct target *target)
{
    double longest = 0;
    LIST_EACH (shared, nest->shared)
        longest = fmax(longest, mean_trips(&nest->profile->nodes.items[*shared]));
    uint32_t size = target->warp_width;
    while (size < longest && size < USUAL_TEAM && 2 * size <= target->max_threads_per_block)
        size *= 2;
    return size;
}

/* The part was priced with a block for each pass of a team over the shared loop. A team makes its passes in
 * turn, which costs more where there are too few teams for the device. */
static double seconds_in_turn(const struct target *target, const struct kernel_estimate *part, double teams,
                              double passes)
{
    const double *bounds = part->bound_seconds;
    double units = target->compute_units;
    double at_once = units * fmax(floor(part->occupancy * target->max_threads_per_unit / part->block[0]), 1);
    double latency = bounds[BOUND_LATENCY] * ceil(teams / at_once) * passes / ceil(teams * passes / at_once);
    double busiest = fmax(bounds[BOUND_COMPUTE], bounds[BOUND_L1]) * ceil(teams / units) * passes /
                     ceil(teams * passes / units);
    return fmax(part->kernel_seconds, fmax(latency, busiest));
}

/* The parts are one kernel, which starts once and has the occupancy of the neediest. */
static void add_part(struct kernel_estimate *sum, const struct target *target,
                     const struct kernel_estimate *part, double seconds)
{
    double starting = (double)part->launches * target->shortest_kernel;
    bool first = !sum->launches;
    sum->launches = part->launches;
    sum->kernel_seconds += first ? seconds : fmax(seconds - starting, 0);
    sum->launch_seconds = first ? part->launch_seconds : fmin(sum->launch_seconds, part->launch_seconds);
    sum->cold_seconds += part->cold_seconds;
    sum->registers = part->registers > sum->registers ? part->registers : sum->registers;
    for (int bound = 0; bound < BOUND_LAUNCH; bound++)
        sum->bound_seconds[bound] += part->bound_seconds[bound];
    sum->bound_seconds[BOUND_LATENCY] += seconds - part->kernel_seconds;
    sum->bound_seconds[BOUND_LAUNCH] = starting + sum->launch_seconds;
}

static struct mapping part_mapping(const struct team_nest *nest, uint32_t size)
{
    const struct node *nodes = nest->profile->nodes.items;
    return (struct mapping){nodes[nest->team].depth - nodes[nest->outer].depth + 2, .block = {size, 1}};
}

static bool add_shared_parts(const struct team_nest *nest, const struct target *target,
                             struct kernel_request request, struct kernel_estimate *sum, struct error *error)
{
    const struct node *nodes = nest->profile->nodes.items;
    double teams = fmax((double)nodes[nest->team].iterations / fmax((double)nodes[nest->outer].calls, 1), 1);
    request.mapping = part_mapping(nest, sum->block[0]);
    sum->threads = teams * sum->block[0];
    sum->occupancy = 1;
    LIST_EACH (shared, nest->shared) {
        struct arena scratch = {0};
        struct kernel_estimate part;
        bool done =
            kernel_estimate(team_shared_part(&scratch, nest, *shared), target, &request, &part, error);
        arena_free(&scratch);
        if (!done)
            return false;
        double passes = ceil(mean_trips(&nodes[*shared]) / sum->block[0]);
        add_part(sum, target, &part, seconds_in_turn(target, &part, teams, passes));
        sum->occupancy = fmin(sum->occupancy, part.occupancy);
    }
    return true;
}

static bool add_serial_part(struct arena *arena, const struct team_nest *nest, const struct target *target,
                            struct kernel_request request, struct kernel_estimate *sum, struct error *error)
{
    const struct profile *profile = team_serial_part(arena, nest);
    struct kernel_estimate part;
    request.mapping = (struct mapping){request.mapping.collapse, .block = {1}};
    if (!profile)
        return true;
    if (!kernel_estimate(profile, target, &request, &part, error))
        return false;
    add_part(sum, target, &part, part.kernel_seconds);
    return true;
}

static void complete(struct kernel_estimate *estimate, const struct target *target)
{
    estimate->bound = bound_largest(estimate->bound_seconds, estimate->bound);
    struct error_range range = error_range_of(estimate->bound, target_support(target));
    double seconds = estimate_seconds(estimate);
    estimate->low_seconds = range.low * seconds;
    estimate->high_seconds = unchecked_slowness * range.high * seconds;
}

bool estimate_teams(const struct program *program, const struct target *target,
                    const struct kernel_request *request, struct kernel_estimate *estimate,
                    struct error *error)
{
    struct arena arena = {0};
    struct team_nest nest = team_nest_at(&arena, program, request->node, request->mapping.collapse);
    uint32_t wanted = request->mapping.block[0];
    *estimate = (struct kernel_estimate){.block = {wanted ? wanted : team_size(&nest, target)}};
    bool done = add_shared_parts(&nest, target, *request, estimate, error) &&
                add_serial_part(&arena, &nest, target, *request, estimate, error);
    arena_free(&arena);
    if (!done)
        return false;
    if (!estimate->launches)
        return kernel_estimate(program->profile, target, request, estimate, error);
    complete(estimate, target);
    return true;
}

struct team_piece team_longest_piece(struct arena *arena, const struct program *program,
                                     const struct target *target, const struct kernel_request *request)
{
    struct team_nest nest = team_nest_at(arena, program, request->node, request->mapping.collapse);
    struct team_piece longest = {program->profile, *request, PROFILE_ROOT};
    uint32_t size = request->mapping.block[0] ? request->mapping.block[0] : team_size(&nest, target);
    double most = 0;
    LIST_EACH (shared, nest.shared) {
        struct team_piece piece = {team_shared_part(arena, &nest, *shared), *request, *shared};
        piece.request.mapping = part_mapping(&nest, size);
        struct kernel_estimate part;
        struct error ignored;
        if (kernel_estimate(piece.profile, target, &piece.request, &part, &ignored) &&
            part.kernel_seconds > most) {
            most = part.kernel_seconds;
            longest = piece;
        }
    }
    return longest;
}
