#include "model/projection/decisions.h"

#include "model/projection/host_time.h"

#include <math.h>

/* Fewer warps than this on each unit cannot hide the wait for memory. */
static const double fewest_warps_per_unit = 4;

void outcome_price(struct loop_outcome *outcome, const struct target *target, const struct program_loop *loop,
                   struct price price, double copy_seconds)
{
    double flops = (double)loop->source.work.fp64_flops + (double)loop->source.work.fp32_flops;
    outcome->priced = true;
    outcome->price = price;
    outcome->few_threads =
        price.estimate.threads < fewest_warps_per_unit * target->compute_units * target->warp_width;
    outcome->transfer_seconds = copy_seconds + price.result_seconds;
    outcome->total_seconds = copy_seconds + price_seconds(&price);
    outcome->speedup = loop->cpu_seconds / outcome->total_seconds;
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
static void price_rejected(struct loop_outcome *outcome, struct selection *selection, uint32_t index)
{
    const struct candidate *candidate = &selection->candidates->list.items[index];
    LIST_EACH (rival, candidate->rivals)
        selection_drop(selection, *rival);
    double without = selection_cost(selection).copy_seconds;
    selection_add(selection, index);
    double added = selection_cost(selection).copy_seconds - without;
    outcome_price(outcome, selection->transfers.target, &selection->program->loops.items[candidate->loop],
                  candidate->price, fmax(0, added));
    outcome->dearest_copy = dearest_copy(selection, candidate);
    selection_undo(selection);
}

static enum decision judge_price(const struct scenario *scenario, const struct program_loop *loop,
                                 const struct loop_outcome *outcome)
{
    const struct kernel_estimate *estimate = &outcome->price.estimate;
    if (outcome->total_seconds < loop->host_seconds)
        return DECISION_SMALL_GAIN;
    if (estimate->kernel_seconds + estimate->launch_seconds < loop->host_seconds)
        return DECISION_TRANSFERS;
    if (launches_outweigh(scenario, loop) || estimate->bound == BOUND_LAUNCH)
        return DECISION_LAUNCHES;
    return outcome->few_threads ? DECISION_FEW_THREADS : DECISION_SLOWER;
}

static enum decision judge(const struct projection *projection, const struct program_loop *loop,
                           const struct loop_outcome *outcome)
{
    if (!verdict_allows_threads(&loop->source.verdict) || !loop->source.measured || !loop->traced)
        return DECISION_NOT_PARALLEL;
    if (loop->obstacle)
        return DECISION_OBSTACLE;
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

void explain_decisions(struct arena *arena, struct projection *projection, struct selection *selection)
{
    const struct program *program = projection->scenario.program;
    const bool *on_device = relate_to_kernels(arena, projection);
    for (uint32_t i = 0; i < program->loops.count; i++) {
        struct loop_outcome *outcome = &projection->outcomes[i];
        if (outcome->priced)
            continue;
        if (wholly_on_device(&program->loops.items[i], on_device)) {
            outcome->decision = DECISION_INSIDE_KERNEL;
            continue;
        }
        if (selection && selection->candidates->of_loop[i] != NO_LOOP)
            price_rejected(outcome, selection, selection->candidates->of_loop[i]);
        outcome->decision = judge(projection, &program->loops.items[i], outcome);
    }
}
