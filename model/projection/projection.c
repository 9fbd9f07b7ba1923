#include "model/projection/projection.h"

#include "model/projection/choice.h"
#include "model/projection/decisions.h"
#include "model/projection/mapping.h"

/* Other blocks are tried for a kernel with this share of all the kernels' time. */
static const double tuned_share = 0.05;

static struct offload offload_of(const struct priced_kernel *kernel)
{
    return (struct offload){kernel->loop, kernel->price.mapping, kernel->price.teams};
}

static index_list kernel_nodes(struct arena *arena, const struct program *program, kernel_list kernels)
{
    index_list nodes = {0};
    LIST_EACH (kernel, kernels)
        LIST_EACH (node, program->loops.items[kernel->loop].source.nodes)
            *LIST_PUSH(arena, nodes) = *node;
    return nodes;
}

/* Only now that all the kernels are known is it known what each finds in the caches. */
static bool price_together(struct arena *arena, const struct projection *projection, kernel_list kernels,
                           struct error *error)
{
    const struct scenario *scenario = &projection->scenario;
    index_list nodes = kernel_nodes(arena, scenario->program, kernels);
    double all_seconds = 0;
    LIST_EACH (kernel, kernels) {
        if (kernel->price.method != PRICING_ROUGH &&
            !price_loop(scenario, offload_of(kernel), nodes, &kernel->price, error))
            return false;
        all_seconds += price_seconds(&kernel->price);
    }
    LIST_EACH (kernel, kernels)
        if (projection->automatic && kernel->price.method == PRICING_MODEL && !kernel->price.teams &&
            kernel->price.estimate.kernel_seconds > tuned_share * all_seconds)
            tune_block(scenario, nodes, kernel);
    return true;
}

static void describe_kernels(struct arena *arena, struct projection *projection, kernel_list kernels)
{
    const struct program *program = projection->scenario.program;
    LIST_EACH (copy, projection->job.copies) {
        struct loop_outcome *outcome = &projection->outcomes[program->loop_of[copy->kernel]];
        outcome->transfer_seconds += copy->seconds;
        if (!outcome->dearest_copy.seconds)
            outcome->dearest_copy = *copy;
    }
    LIST_EACH (kernel, kernels) {
        const struct program_loop *loop = &program->loops.items[kernel->loop];
        struct loop_outcome *outcome = &projection->outcomes[kernel->loop];
        outcome->decision = DECISION_KERNEL;
        outcome->saves_copies = projection->automatic && price_seconds(&kernel->price) >= loop->host_seconds;
        outcome->unsafe_loop = loop_portable(loop)
                                   ? collapse_obstacle(program, kernel->loop, kernel->price.mapping.collapse)
                                   : kernel->loop;
        outcome_price(outcome, &projection->scenario, loop, kernel->price, outcome->transfer_seconds);
        *LIST_PUSH(arena, projection->kernels) = kernel->loop;
        *LIST_PUSH(arena, projection->offloads) = offload_of(kernel);
    }
}

bool project(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct projection *projection, struct error *error)
{
    const struct program *program = scenario->program;
    *projection =
        (struct projection){.scenario = *scenario,
                            .automatic = offloads.count == 0,
                            .outcomes = ARENA_NEW(arena, struct loop_outcome, program->loops.count)};
    for (size_t i = 0; i < program->loops.count; i++)
        projection->outcomes[i].other = projection->outcomes[i].unsafe_loop = NO_LOOP;
    struct candidates candidates = {0};
    struct selection selection = {0};
    kernel_list kernels = {0};
    LIST_EACH (offload, offloads)
        *LIST_PUSH(arena, kernels) =
            (struct priced_kernel){offload->loop, {.mapping = offload->mapping, .teams = offload->teams}};
    if (projection->automatic) {
        candidates = find_candidates(arena, scenario);
        selection = choose_kernels(arena, scenario, &candidates);
        kernels = selection_kernels(arena, &selection);
    }
    if (!price_together(arena, projection, kernels, error))
        return false;
    projection->job = job_estimate_of(arena, scenario, kernels);
    describe_kernels(arena, projection, kernels);
    explain_decisions(arena, projection, projection->automatic ? &selection : NULL);
    return true;
}

struct job_estimate projection_with(struct arena *arena, const struct projection *projection,
                                    index_list loops)
{
    kernel_list kernels = {0};
    LIST_EACH (loop, loops)
        *LIST_PUSH(arena, kernels) = (struct priced_kernel){*loop, projection->outcomes[*loop].price};
    return job_estimate_of(arena, &projection->scenario, kernels);
}
