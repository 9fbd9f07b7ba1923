#include "model/projection/projection.h"

#include "model/projection/choice.h"
#include "model/projection/decisions.h"
#include "model/projection/mapping.h"

#include <math.h>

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
static bool price_together(struct arena *arena, const struct scenario *scenario, kernel_list kernels,
                           struct error *error)
{
    index_list nodes = kernel_nodes(arena, scenario->program, kernels);
    LIST_EACH (kernel, kernels)
        if (kernel->price.method != PRICING_ROUGH &&
            !price_loop(scenario, offload_of(kernel), nodes, &kernel->price, error))
            return false;
    return true;
}

static void tune_blocks(struct arena *arena, const struct scenario *scenario, kernel_list kernels)
{
    index_list nodes = kernel_nodes(arena, scenario->program, kernels);
    double all_seconds = 0;
    LIST_EACH (kernel, kernels)
        all_seconds += price_seconds(&kernel->price);
    LIST_EACH (kernel, kernels)
        if (kernel->price.method == PRICING_MODEL && !kernel->price.teams &&
            kernel->price.estimate.kernel_seconds > tuned_share * all_seconds)
            tune_block(scenario, nodes, kernel);
}

static void describe_kernels(struct arena *arena, struct projection *projection, kernel_list kernels)
{
    const struct program *program = projection->scenario.program;
    LIST_EACH (copy, projection->job.copies) {
        struct loop_outcome *outcome = &projection->outcomes[program->loop_of[copy->kernel]];
        outcome->transfer_seconds += copy->seconds;
        if (!outcome->dearest_copy.seconds)
            outcome->dearest_copy = *copy;
        if (copy->host_loop != PROFILE_ROOT && copy->loop != PROFILE_ROOT)
            projection->outcomes[program->loop_of[copy->host_loop]].forced_seconds += copy->seconds;
    }
    LIST_EACH (faults, projection->job.faults)
        projection->outcomes[program->loop_of[faults->kernel]].fault_seconds += faults->seconds;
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
    if (!price_together(arena, scenario, kernels, error))
        return false;
    if (projection->automatic)
        tune_blocks(arena, scenario, kernels);
    projection->job = job_estimate_of(arena, scenario, kernels);
    describe_kernels(arena, projection, kernels);
    explain_decisions(arena, projection, projection->automatic ? &selection : NULL);
    return true;
}

static kernel_list priced_kernels(struct arena *arena, const struct projection *projection, index_list loops)
{
    kernel_list kernels = {0};
    LIST_EACH (loop, loops)
        *LIST_PUSH(arena, kernels) = (struct priced_kernel){*loop, projection->outcomes[*loop].price};
    return kernels;
}

struct job_estimate projection_with(struct arena *arena, const struct projection *projection,
                                    index_list loops)
{
    return job_estimate_of(arena, &projection->scenario, priced_kernels(arena, projection, loops));
}

static double seconds_as(const struct projection *projection, enum port port, enum data_mode data)
{
    struct arena scratch = {0};
    struct scenario scenario = projection->scenario;
    scenario.options.port = port;
    scenario.options.data = data;
    kernel_list kernels = priced_kernels(&scratch, projection, projection->kernels);
    struct error ignored; /* these very mappings have been priced before */
    bool priced =
        port == projection->scenario.options.port || price_together(&scratch, &scenario, kernels, &ignored);
    double seconds = priced ? job_estimate_of(&scratch, &scenario, kernels).projected_seconds : NAN;
    arena_free(&scratch);
    return seconds;
}

struct port_stages projection_stages(const struct projection *projection)
{
    return (struct port_stages){seconds_as(projection, PORT_DIRECT, DATA_PER_LAUNCH),
                                seconds_as(projection, PORT_DIRECT, DATA_RESIDENT),
                                seconds_as(projection, PORT_IDEAL, DATA_RESIDENT)};
}
