#include "model/decide/plan.h"

#include "model/projection/host_time.h"

#include <math.h>

enum { HOLDBACK_LIMIT = 5 };

/* Of the projected job. */
static const double notable_share = 0.05;

/* The outermost loop of a nest that runs on the host and launches nothing. */
static bool is_host_nest(const struct projection *projection, uint32_t index)
{
    const struct loop_outcome *outcome = &projection->outcomes[index];
    uint32_t parent = projection->scenario.program->loops.items[index].parent;
    return outcome->decision != DECISION_KERNEL && outcome->decision != DECISION_INSIDE_KERNEL &&
           !outcome->holds_kernel && (parent == NO_LOOP || projection->outcomes[parent].holds_kernel);
}

/* The share of a loop's time that is spent in none of the loops inside it. */
static double own_share(const struct program *program, const struct program_loop *loop)
{
    double whole = 0, inside = 0;
    LIST_EACH (node, loop->source.nodes) {
        whole += program->host_seconds[*node];
        LIST_EACH (child, program->profile->nodes.items[*node].children)
            inside += program->host_seconds[*child];
    }
    return whole > inside ? 1 - inside / whole : 0;
}

/* The share of a loop's time that stays on the host and belongs to no other holdback. */
static double held_share(const struct projection *projection, uint32_t index)
{
    const struct program *program = projection->scenario.program;
    return projection->outcomes[index].holds_kernel ? own_share(program, &program->loops.items[index]) : 1;
}

static bool is_forced_by(const struct copy *copy, const struct program_loop *loop)
{
    return copy->host && copy->loop != PROFILE_ROOT && place_compare(copy->host, &loop->source.place) == 0;
}

static struct holdback holdback_of(struct arena *arena, const struct projection *projection, uint32_t index)
{
    const struct program_loop *loop = &projection->scenario.program->loops.items[index];
    struct holdback holdback = {index, held_share(projection, index) * loop->cpu_seconds,
                                .rewritten_seconds = NAN};
    LIST_EACH (copy, projection->job.copies) {
        if (!is_forced_by(copy, loop))
            continue;
        holdback.copy_seconds += copy->seconds;
        bool listed = false;
        LIST_EACH (array, holdback.arrays)
            listed |= *array == copy->array;
        if (!listed)
            *LIST_PUSH(arena, holdback.arrays) = copy->array;
    }
    return holdback;
}

static double seconds_if_rewritten(const struct projection *projection, uint32_t index)
{
    const struct program_loop *loop = &projection->scenario.program->loops.items[index];
    if (projection->outcomes[index].holds_kernel || loop_portable(loop) || loop->obstacle ||
        loop->held_back || !loop->traced || !loop->source.measured)
        return NAN;
    struct arena scratch = {0};
    kernel_list kernels = {0};
    LIST_EACH (kernel, projection->kernels)
        *LIST_PUSH(&scratch, kernels) = (struct priced_kernel){*kernel, projection->outcomes[*kernel].price};
    struct priced_kernel *added = LIST_PUSH(&scratch, kernels);
    struct error ignored;
    added->loop = index;
    bool priced = price_loop(&projection->scenario, (struct offload){index, .mapping = {.collapse = 1}},
                             (index_list){0}, &added->price, &ignored);
    double seconds =
        priced ? job_estimate_of(&scratch, &projection->scenario, kernels).projected_seconds : NAN;
    arena_free(&scratch);
    return seconds < (1 - notable_share) * projection->job.projected_seconds ? seconds : NAN;
}

static void find_holdbacks(struct arena *arena, struct plan *plan)
{
    const struct projection *projection = plan->projection;
    const struct program *program = projection->scenario.program;
    double *costs = ARENA_NEW(arena, double, program->loops.count);
    index_list dearest = {0};
    for (uint32_t i = 0; i < program->loops.count; i++) {
        if (!is_host_nest(projection, i) && !projection->outcomes[i].holds_kernel)
            continue;
        costs[i] = held_share(projection, i) * program->loops.items[i].host_seconds +
                   holdback_of(arena, projection, i).copy_seconds;
        if (costs[i] >= notable_share * projection->job.planned_seconds)
            *LIST_PUSH(arena, dearest) = i;
    }
    sort_heaviest_first(dearest, costs);
    for (size_t i = 0; i < dearest.count && i < HOLDBACK_LIMIT; i++) {
        struct holdback holdback = holdback_of(arena, projection, dearest.items[i]);
        holdback.rewritten_seconds = seconds_if_rewritten(projection, holdback.loop);
        *LIST_PUSH(arena, plan->holdbacks) = holdback;
    }
}

/* A directive copies an array whole, and wherever the source leaves it open whether that is needed. */
static double unpriced_copy_seconds(const struct plan *plan)
{
    const struct scenario *scenario = &plan->projection->scenario;
    if (!plan->advised_steps || scenario->target->integrated || scenario->options.hide_transfers)
        return 0;
    double seconds = -plan->steps.items[plan->advised_steps - 1].job.transfer_seconds;
    LIST_EACH (region, plan->port.regions)
        for (enum direction way = 0; way < DIRECTION_COUNT && region->obstacle == MAP_WRITTEN; way++)
            if (way == TO_DEVICE ? region->copied_in : region->copied_back)
                seconds += copy_seconds(scenario->target, way, scenario->options.memory, 1, region->bytes);
    return fmax(seconds, 0);
}

struct plan plan_from(struct arena *arena, const struct projection *projection, struct plan_request request)
{
    struct plan plan = {projection, order_steps(arena, projection), .dialect = request.port.dialect};
    bool all = !request.last_step || request.last_step > plan.steps.count;
    plan.advised_steps = all ? plan.steps.count : request.last_step;
    index_list loops = {0};
    for (size_t i = 0; i < plan.advised_steps; i++)
        LIST_EACH (loop, plan.steps.items[i].loops)
            *LIST_PUSH(arena, loops) = *loop;
    plan.port = port_advise(arena, projection, loops, request.port);
    plan.unpriced_copy_seconds = unpriced_copy_seconds(&plan);
    find_holdbacks(arena, &plan);
    return plan;
}
