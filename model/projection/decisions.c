#include "model/projection/decisions.h"

#include "model/projection/host_time.h"
#include "model/projection/libraries.h"
#include "model/projection/ranks.h"

#include <math.h>

/* Fewer warps than this on each unit cannot hide the wait for memory. */
static const double fewest_warps_per_unit = 4;
/* In selection.work. Past it, the copies that a rejected loop would add are not worked out. */
static const double most_work = 2e6;
/* Of the projected job. */
static const double notable_share = 0.05;

/* For an MPI job, those of the busiest GPU. */
static double flops_of(const struct scenario *scenario, const struct program_loop *loop)
{
    const struct profile *profile = scenario->program->profile;
    double flops = (double)loop->source.work.fp64_flops + (double)loop->source.work.fp32_flops;
    if (loop->routine)
        LIST_EACH (node, loop->source.nodes) {
            const struct outside_call *call = routine_of(&profile->nodes.items[*node]);
            flops += call ? (double)call->library.flops : 0;
        }
    return flops * split_over_gpus(profile, scenario->options.ranks_per_gpu).work_share;
}

void outcome_price(struct loop_outcome *outcome, const struct scenario *scenario,
                   const struct program_loop *loop, struct price price, double copy_seconds)
{
    const struct target *target = scenario->target;
    double flops = flops_of(scenario, loop);
    outcome->priced = true;
    outcome->price = price;
    outcome->few_threads =
        (price.estimate.threads > 0 || price.method == PRICING_MODEL) &&
        price.estimate.threads < fewest_warps_per_unit * target->compute_units * target->warp_width;
    outcome->transfer_seconds = copy_seconds + price.result_seconds;
    outcome->total_seconds = estimate_seconds(&price.estimate) +
                             (scenario->options.hide_transfers ? 0 : outcome->transfer_seconds);
    outcome->speedup = loop->cpu_seconds / (outcome->total_seconds + outcome->fault_seconds);
    outcome->cpu_flops_per_second = flops / loop->cpu_seconds;
    outcome->gpu_flops_per_second = flops / price.estimate.kernel_seconds;
}

static struct copy dearest_copy(const struct selection *selection, const struct candidate *candidate)
{
    struct arena scratch = {0};
    copy_list copies = {0};
    struct copy dearest = {0};
    LIST_EACH (array, candidate->arrays)
        array_copies(&scratch, &selection->transfers, *array, &copies);
    LIST_EACH (copy, copies)
        if (selection->program->loop_of[copy->kernel] == candidate->loop && copy->seconds > dearest.seconds)
            dearest = *copy;
    arena_free(&scratch);
    return dearest;
}

/* As one more kernel, in place of any that it cannot be beside. */
static void price_rejected(struct loop_outcome *outcome, const struct scenario *scenario,
                           struct selection *selection, uint32_t index)
{
    const struct candidate *candidate = &selection->candidates->list.items[index];
    LIST_EACH (rival, candidate->rivals)
        selection_drop(selection, *rival);
    struct selection_cost without = selection_cost(selection);
    selection_add(selection, index);
    struct selection_cost with = selection_cost(selection);
    outcome->fault_seconds = fmax(0, with.fault_seconds - without.fault_seconds);
    outcome_price(outcome, scenario, &selection->program->loops.items[candidate->loop], candidate->price,
                  fmax(0, with.copy_seconds - without.copy_seconds));
    outcome->dearest_copy = dearest_copy(selection, candidate);
    selection_undo(selection);
}

static enum decision judge_price(const struct scenario *scenario, const struct program_loop *loop,
                                 const struct loop_outcome *outcome)
{
    const struct kernel_estimate *estimate = &outcome->price.estimate;
    if (outcome->total_seconds + outcome->fault_seconds < loop->host_seconds)
        return DECISION_SMALL_GAIN;
    if (outcome->transfer_seconds > 0 && estimate_seconds(estimate) < loop->host_seconds)
        return DECISION_TRANSFERS;
    if (launches_outweigh(scenario, loop) || estimate->bound == BOUND_LAUNCH)
        return DECISION_LAUNCHES;
    return outcome->few_threads ? DECISION_FEW_THREADS : DECISION_SLOWER;
}

static enum decision judge(const struct projection *projection, const struct program_loop *loop,
                           const struct loop_outcome *outcome)
{
    if (loop->held_back)
        return DECISION_EXCLUDED;
    if (loop_undecided(loop))
        return DECISION_UNDECIDED;
    if (loop_obstructed(loop) && loop->source.verdict.parallelism != PARALLELISM_SEQUENTIAL)
        return DECISION_OBSTACLE;
    if (!loop_portable(loop))
        return DECISION_NOT_PARALLEL;
    if (!projection->automatic)
        return DECISION_NOT_NAMED;
    if (outcome->other != NO_LOOP)
        return DECISION_OTHER_LEVEL;
    if (loop_too_short(projection->scenario.program->profile, &loop->source))
        return DECISION_TOO_SMALL;
    if (outcome->priced)
        return judge_price(&projection->scenario, loop, outcome);
    return launches_outweigh(&projection->scenario, loop) ? DECISION_LAUNCHES : DECISION_TOO_SMALL;
}

/* Gives each loop a kernel that lies inside or around it as `other`. Returns whether each node runs in one.
 */
static bool *relate_to_kernels(struct arena *arena, struct projection *projection)
{
    const struct program *program = projection->scenario.program;
    const struct node *nodes = program->profile->nodes.items;
    bool *on_device = ARENA_NEW(arena, bool, program->profile->nodes.count);
    LIST_EACH (kernel, projection->kernels)
        LIST_EACH (node, program->loops.items[*kernel].source.nodes) {
            on_device[*node] = true;
            for (uint32_t above = nodes[*node].parent; above != PROFILE_ROOT; above = nodes[above].parent) {
                projection->outcomes[program->loop_of[above]].other = *kernel;
                projection->outcomes[program->loop_of[above]].holds_kernel = true;
            }
        }
    uint32_t *kernel_of = ARENA_NEW(arena, uint32_t, program->profile->nodes.count);
    for (uint32_t node = 1; node < program->profile->nodes.count; node++) {
        uint32_t parent = nodes[node].parent;
        kernel_of[node] = on_device[parent] ? kernel_of[parent] : program->loop_of[node];
        if (on_device[parent] && kernel_of[node] != program->loop_of[node])
            projection->outcomes[program->loop_of[node]].other = kernel_of[node];
        on_device[node] |= on_device[parent];
    }
    return on_device;
}

static bool wholly_on_device(const struct program_loop *loop, const bool *on_device)
{
    LIST_EACH (node, loop->source.nodes)
        if (!on_device[*node])
            return false;
    return true;
}

static void find_time_left(struct arena *arena, struct projection *projection, const bool *on_device)
{
    const struct program *program = projection->scenario.program;
    const struct node *nodes = program->profile->nodes.items;
    bool *launches = ARENA_NEW(arena, bool, program->profile->nodes.count);
    double *inside = ARENA_NEW(arena, double, program->profile->nodes.count);
    for (size_t node = program->profile->nodes.count; node-- > 1;) {
        launches[nodes[node].parent] |= launches[node] || on_device[node];
        inside[nodes[node].parent] += program->host_seconds[node];
    }
    for (size_t loop = 0; loop < program->loops.count; loop++)
        LIST_EACH (node, program->loops.items[loop].source.nodes)
            if (!on_device[*node])
                projection->outcomes[loop].left_seconds +=
                    fmax(program->host_seconds[*node] - (launches[*node] ? inside[*node] : 0), 0);
}

/* Of a nest of them, the outermost that launches no kernel. */
static index_list find_undecided(struct arena *arena, const struct projection *projection)
{
    const struct program *program = projection->scenario.program;
    index_list loops = {0};
    LIST_EACH (index, program->hottest) {
        const struct program_loop *loop = &program->loops.items[*index];
        const struct loop_outcome *outcome = &projection->outcomes[*index];
        const struct loop_outcome *outer =
            loop->parent == NO_LOOP ? NULL : &projection->outcomes[loop->parent];
        if (outcome->decision == DECISION_UNDECIDED && !outcome->holds_kernel &&
            !(outer && outer->decision == DECISION_UNDECIDED && !outer->holds_kernel) &&
            loop->host_seconds > notable_share * projection->job.planned_seconds)
            *LIST_PUSH(arena, loops) = *index;
    }
    return loops;
}

void explain_decisions(struct arena *arena, struct projection *projection, struct selection *selection)
{
    const struct program *program = projection->scenario.program;
    const bool *on_device = relate_to_kernels(arena, projection);
    find_time_left(arena, projection, on_device);
    double work_limit = selection ? selection->work + most_work : 0;
    LIST_EACH (index, program->hottest) {
        struct loop_outcome *outcome = &projection->outcomes[*index];
        if (outcome->priced)
            continue;
        if (wholly_on_device(&program->loops.items[*index], on_device)) {
            outcome->decision = DECISION_INSIDE_KERNEL;
            continue;
        }
        if (selection && selection->candidates->of_loop[*index] != NO_LOOP && selection->work < work_limit)
            price_rejected(outcome, &projection->scenario, selection, selection->candidates->of_loop[*index]);
        outcome->decision = judge(projection, &program->loops.items[*index], outcome);
    }
    projection->undecided = find_undecided(arena, projection);
}
