#include "model/explain/explain.h"

static struct kernel_request request_for(struct arena *arena, const struct explanation *explanation,
                                         uint32_t node, index_list kernels)
{
    const struct profile *profile = explanation->scenario.program->profile;
    uint32_t limit = kernel_collapse_limit(profile, node);
    struct mapping mapping = explanation->offload.mapping;
    return (struct kernel_request){.node = node,
                                   .mapping = mapping.collapse > limit ? (struct mapping){.collapse = limit}
                                                                       : mapping,
                                   .launch = explanation->scenario.options.launch,
                                   .reuse = reuse_among(arena, profile, node, kernels.items, kernels.count)};
}

static struct kernel_request longest_context(struct arena *arena, const struct explanation *explanation,
                                             index_list kernels)
{
    const struct program *program = explanation->scenario.program;
    struct kernel_request longest = {0};
    double most = -1;
    LIST_EACH (node, program->loops.items[explanation->offload.loop].source.nodes) {
        struct kernel_request request = request_for(arena, explanation, *node, kernels);
        struct kernel_estimate estimate;
        struct error ignored;
        if (kernel_estimate(program->profile, explanation->scenario.target, &request, &estimate, &ignored) &&
            estimate_seconds(&estimate) > most) {
            most = estimate_seconds(&estimate);
            longest = request;
        }
    }
    return longest;
}

static uint32_t first_dependent(const struct profile *profile, const struct kernel_request *request)
{
    uint32_t node = request->node;
    for (uint32_t level = 0; level < request->mapping.collapse; level++) {
        node = level ? profile->nodes.items[node].children.items[0] : node;
        const struct verdict *verdict = &profile->nodes.items[node].verdict;
        if (!verdict_allows_threads(verdict) && verdict->cause != CAUSE_ONE_ITERATION)
            return node;
    }
    return PROFILE_ROOT;
}

bool explain(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct offload offload, struct explanation *explanation, struct error *error)
{
    const struct profile *profile = scenario->program->profile;
    if (offload.teams) {
        error_set(error, "a port with teams is priced in several parts, which explain cannot show");
        return error_hint(error, "leave out ',teams' to see the port with one thread for each iteration");
    }
    index_list kernels = {0};
    LIST_EACH (named, offloads)
        LIST_EACH (node, scenario->program->loops.items[named->loop].source.nodes)
            *LIST_PUSH(arena, kernels) = *node;
    struct price price;
    if (!price_loop(scenario, offload, kernels, &price, error))
        return false;
    *explanation =
        (struct explanation){.scenario = *scenario, .offload = offload, .estimate = price.estimate};
    struct kernel_request request = longest_context(arena, explanation, kernels);
    if (!working_of(arena, profile, scenario->target, &request, &explanation->working, error))
        return false;
    explanation->node = request.node;
    explanation->dependent_node = first_dependent(profile, &request);
    remedies_find(arena, kernels, explanation);
    return true;
}
