#include "model/projection/candidates.h"

#include "model/projection/host_time.h"
#include "model/projection/mapping.h"
#include "model/projection/ranks.h"

#include <math.h>

/* Of the job's time on the CPU. It is this small because the job may become a thousand times shorter. */
static const double least_stake = 1e-6;

bool launches_outweigh(const struct scenario *scenario, const struct program_loop *loop)
{
    const struct projection_options *options = &scenario->options;
    double share = fmin(fmax(options->ranks_per_gpu, 1) / rank_count(scenario->program->profile), 1);
    double seconds = fmax(scenario->target->launch_period / fmax(options->launch_batch, 1),
                          scenario->target->shortest_kernel);
    return share * (double)loop->source.calls * seconds >= loop->host_seconds;
}

static bool inside_portable(const struct program *program, uint32_t node)
{
    const struct node *nodes = program->profile->nodes.items;
    for (node = nodes[node].parent; node != PROFILE_ROOT; node = nodes[node].parent)
        if (loop_portable(&program->loops.items[program->loop_of[node]]))
            return true;
    return false;
}

/* The most that leaving a loop on the host can cost in copies. */
static double copies_at_stake(const struct target *target, const struct node *node)
{
    double seconds = 0;
    LIST_EACH (use, node->uses)
        seconds += (double)use->calls * target->copy_latency +
                   ((double)use->total.exposed + (double)use->total.written) / target->pageable_to_device;
    return target->integrated ? 0 : seconds;
}

/* Copies are saved as well by a portable loop around it, so an inner loop must gain by itself. */
static double stake_of(const struct scenario *scenario, const struct program_loop *loop)
{
    if (!loop_portable(loop))
        return 0;
    double copy_seconds = 0;
    bool always_inside = true;
    LIST_EACH (node, loop->source.nodes) {
        if (inside_portable(scenario->program, *node))
            continue;
        always_inside = false;
        copy_seconds += copies_at_stake(scenario->target, &scenario->program->profile->nodes.items[*node]);
    }
    if (always_inside && launches_outweigh(scenario, loop))
        return 0;
    return loop->host_seconds + copy_seconds;
}

static index_list loops_by_stake(struct arena *arena, const struct scenario *scenario)
{
    const struct program *program = scenario->program;
    double *stakes = ARENA_NEW(arena, double, program->loops.count);
    index_list loops = {0};
    for (uint32_t i = 0; i < program->loops.count; i++) {
        stakes[i] = stake_of(scenario, &program->loops.items[i]);
        if (stakes[i] > least_stake * program->host_seconds[PROFILE_ROOT])
            *LIST_PUSH(arena, loops) = i;
    }
    sort_heaviest_first(loops, stakes);
    return loops;
}

/* `listed_by` holds, for each array, one more than the last loop that listed it. */
static index_list arrays_of(struct arena *arena, const struct program *program, uint32_t loop,
                            uint32_t *listed_by)
{
    index_list arrays = {0};
    LIST_EACH (node, program->loops.items[loop].source.nodes)
        LIST_EACH (use, program->profile->nodes.items[*node].uses) {
            if (listed_by[use->array] != loop + 1)
                *LIST_PUSH(arena, arrays) = use->array;
            listed_by[use->array] = loop + 1;
        }
    return arrays;
}

/* The inner one's list is the short one to search. */
static void add_rivals(struct arena *arena, struct candidate *candidates, uint32_t inner, uint32_t outer)
{
    LIST_EACH (known, candidates[inner].rivals)
        if (*known == outer)
            return;
    *LIST_PUSH(arena, candidates[inner].rivals) = outer;
    *LIST_PUSH(arena, candidates[outer].rivals) = inner;
}

static void find_rivals(struct arena *arena, const struct program *program, struct candidates *candidates)
{
    const struct node *nodes = program->profile->nodes.items;
    for (uint32_t inner = 0; inner < candidates->list.count; inner++)
        LIST_EACH (node, program->loops.items[candidates->list.items[inner].loop].source.nodes)
            for (uint32_t above = nodes[*node].parent; above != PROFILE_ROOT; above = nodes[above].parent) {
                uint32_t outer = candidates->of_loop[program->loop_of[above]];
                if (outer != NO_LOOP)
                    add_rivals(arena, candidates->list.items, inner, outer);
            }
}

struct candidates find_candidates(struct arena *arena, const struct scenario *scenario)
{
    const struct program *program = scenario->program;
    struct candidates candidates = {.of_loop = ARENA_NEW(arena, uint32_t, program->loops.count)};
    for (size_t i = 0; i < program->loops.count; i++)
        candidates.of_loop[i] = NO_LOOP;
    uint32_t *listed_by = ARENA_NEW(arena, uint32_t, program->profile->arrays.count);
    index_list loops = loops_by_stake(arena, scenario);
    LIST_EACH (loop, loops) {
        struct candidate candidate = {.loop = *loop,
                                      .host_seconds = program->loops.items[*loop].host_seconds};
        if (candidates.list.count >= MODELLED_CANDIDATES && !program->loops.items[*loop].routine &&
            !program->loops.items[*loop].region)
            candidate.price = price_roughly(
                scenario, (struct offload){*loop, {.collapse = deepest_collapse(program, *loop)}, false});
        else if (!price_best(scenario, *loop, &candidate.price))
            continue;
        LIST_EACH (node, program->loops.items[*loop].source.nodes)
            candidate.in_steps |= profile_within(program->profile, *node, program->step_node);
        candidate.arrays = arrays_of(arena, program, *loop, listed_by);
        candidates.of_loop[*loop] = (uint32_t)candidates.list.count;
        *LIST_PUSH(arena, candidates.list) = candidate;
    }
    find_rivals(arena, program, &candidates);
    return candidates;
}
