#include "model/explain/explain.h"

#include "model/projection/libraries.h"
#include "model/projection/teams.h"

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

static bool calls_blas(const struct profile *profile, index_list nodes)
{
    LIST_EACH (node, nodes)
        if (routine_of(&profile->nodes.items[*node]) ||
            calls_blas(profile, profile->nodes.items[*node].children))
            return true;
    return false;
}

bool explain(struct arena *arena, const struct scenario *scenario, offload_list offloads,
             struct offload offload, struct explanation *explanation, struct error *error)
{
    const struct profile *profile = scenario->program->profile;
    if (calls_blas(profile, scenario->program->loops.items[offload.loop].source.nodes)) {
        error_set(error, "calls of BLAS are priced at a library's rate, and have no bounds to explain");
        return error_hint(error, "'offgauge project' gives their time, and 'offgauge roofline' their limit");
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
    struct team_piece piece = offload.teams
                                  ? team_longest_piece(arena, scenario->program, scenario->target, &request)
                                  : (struct team_piece){profile, request, PROFILE_ROOT};
    if (!working_of(arena, piece.profile, scenario->target, &piece.request, &explanation->working, error))
        return false;
    explanation->shared_node = piece.shared;
    explanation->node = request.node;
    explanation->dependent_node = first_dependent(profile, &request);
    remedies_find(arena, kernels, explanation);
    return true;
}
