#include "model/projection/mapping.h"

#include "model/projection/teams.h"

#include <math.h>
#include <string.h>

/* A deeper collapse costs index arithmetic and the reader's attention, so it must gain this much. */
static const double collapse_gain = 0.97;
/* Smaller differences between blocks are within the model's error. */
static const double block_gain = 0.9;

/* Teams are more work to write, and their estimate is less sure. They are tried on a loop with this share of
 * the CPU's time, if its threads would otherwise take this many times as long as launching them and moving
 * its data. */
static const double teams_gain = 0.7, teams_share = 0.005, teams_headroom = 3;

bool exact_within(const struct pattern *pattern, const struct node *kernel)
{
    for (size_t level = kernel->depth - 1; level < pattern->strides.count; level++)
        if (pattern->strides.items[level].matched != pattern->strides.items[level].seen)
            return false;
    return true;
}

static bool is_combined(enum sharing sharing)
{
    return sharing == SHARING_REDUCTION || sharing == SHARING_ATOMIC;
}

static bool combines_array(const struct node *node, uint32_t array)
{
    LIST_EACH (use, node->uses)
        if (use->array == array)
            return is_combined(use->sharing);
    return false;
}

/* In a register, or through the memory that an inner loop's register is stored to. */
static bool combines_variable(const struct profile *profile, const struct node *outer,
                              const struct node *inner, const char *variable)
{
    LIST_EACH (reduction, outer->reductions)
        if (strcmp(reduction->variable, variable) == 0)
            return true;
    for (const struct node *node = inner; node->depth >= outer->depth;
         node = &profile->nodes.items[node->parent])
        LIST_EACH (index, node->accesses) {
            const struct access *access = &profile->accesses.items[*index];
            if (strcmp(access->variable, variable) == 0 && combines_array(outer, access->array))
                return true;
        }
    return false;
}

/* An inner reduction may join only the same reduction outside it: otherwise each outer iteration needs its
 * result. */
static bool verdicts_combine(const struct profile *profile, const struct node *outer,
                             const struct node *inner)
{
    if (inner->verdict.parallelism == PARALLELISM_PARALLEL || inner->verdict.cause == CAUSE_ONE_ITERATION)
        return true;
    bool combine =
        verdict_allows_threads(&inner->verdict) && outer->verdict.parallelism != PARALLELISM_PARALLEL;
    LIST_EACH (reduction, inner->reductions)
        combine = combine && combines_variable(profile, outer, inner, reduction->variable);
    LIST_EACH (use, inner->uses)
        combine = combine && (!is_combined(use->sharing) || combines_array(outer, use->array));
    return combine;
}

uint32_t collapse_obstacle(const struct program *program, uint32_t loop, uint32_t collapse)
{
    const struct node *nodes = program->profile->nodes.items;
    LIST_EACH (context, program->loops.items[loop].source.nodes) {
        uint32_t node = *context;
        for (uint32_t level = 1; level < collapse && nodes[node].children.count == 1; level++) {
            node = nodes[node].children.items[0];
            if (!verdict_allows_threads(&nodes[node].verdict) &&
                nodes[node].verdict.cause != CAUSE_ONE_ITERATION)
                return program->loop_of[node];
        }
    }
    return NO_LOOP;
}

/* But for those that only put a reduction's running value back, and those after the whole nest. */
static bool stores_between(const struct profile *profile, const struct node *outer, const struct node *node)
{
    LIST_EACH (index, node->accesses) {
        const struct access *access = &profile->accesses.items[*index];
        bool after_nest = node == outer && profile->segments.items[access->segment].per_call;
        if (access->kind != ACCESS_LOAD && !after_nest &&
            !(combines_array(outer, access->array) && (node->reductions.count || !access->update)))
            return true;
    }
    return false;
}

/* What a compiler's collapse clause would take: a perfect nest whose bounds do not come from data. */
static uint32_t safe_collapse(const struct profile *profile, uint32_t index)
{
    const struct node *outer = &profile->nodes.items[index], *node = outer;
    uint32_t limit = profile_has_regions(profile) ? 1 : kernel_collapse_limit(profile, index), collapse = 1;
    for (; collapse < limit && !stores_between(profile, outer, node); collapse++) {
        const struct node *inner = &profile->nodes.items[node->children.items[0]];
        if (!verdicts_combine(profile, outer, inner) || !exact_within(&inner->trips, outer) ||
            inner->path.count)
            break;
        node = inner;
    }
    return collapse;
}

uint32_t deepest_collapse(const struct program *program, uint32_t loop)
{
    uint32_t deepest = PROFILE_LEVELS;
    LIST_EACH (node, program->loops.items[loop].source.nodes) {
        uint32_t safe = safe_collapse(program->profile, *node);
        deepest = safe < deepest ? safe : deepest;
    }
    return deepest;
}

static void try_teams(const struct scenario *scenario, uint32_t loop, uint32_t deepest, struct price *price)
{
    const struct program *program = scenario->program;
    const double *bounds = price->estimate.bound_seconds;
    if (price->method != PRICING_MODEL ||
        program->loops.items[loop].host_seconds < teams_share * program->host_seconds[PROFILE_ROOT])
        return;
    struct arena scratch = {0};
    struct price tried, floor = price_roughly(scenario, (struct offload){loop, price->mapping, false});
    struct error ignored;
    double least_seconds = bounds[BOUND_LAUNCH] + floor.estimate.bound_seconds[BOUND_DRAM];
    if (price_seconds(price) > teams_headroom * least_seconds &&
        team_loops(&scratch, program, loop, deepest).count &&
        price_loop(scenario, (struct offload){loop, {.collapse = deepest}, true}, (index_list){0}, &tried,
                   &ignored) &&
        price_seconds(&tried) < teams_gain * price_seconds(price))
        *price = tried;
    arena_free(&scratch);
}

bool price_best(const struct scenario *scenario, uint32_t loop, struct price *price)
{
    uint32_t deepest = deepest_collapse(scenario->program, loop);
    double best_seconds = INFINITY;
    for (uint32_t collapse = 1; collapse <= deepest; collapse++) {
        struct price tried;
        struct error ignored;
        if (price_loop(scenario, (struct offload){loop, {.collapse = collapse}, false}, (index_list){0},
                       &tried, &ignored) &&
            price_seconds(&tried) < collapse_gain * best_seconds) {
            *price = tried;
            best_seconds = price_seconds(price);
        }
    }
    if (isfinite(best_seconds))
        try_teams(scenario, loop, deepest, price);
    return isfinite(best_seconds);
}

void tune_block(const struct scenario *scenario, index_list kernels, struct priced_kernel *kernel)
{
    static const uint32_t blocks[][3] = {{64}, {128}, {512}, {32, 4}, {32, 8}, {64, 4}, {32, 4, 2}};
    uint32_t collapse = kernel->price.mapping.collapse;
    double to_beat = block_gain * price_seconds(&kernel->price);
    for (size_t i = 0; i < ARRAY_LENGTH(blocks); i++) {
        struct offload offload = {
            kernel->loop, {collapse, .block = {blocks[i][0], blocks[i][1], blocks[i][2]}}, false};
        struct price tried;
        struct error ignored;
        if (price_loop(scenario, offload, kernels, &tried, &ignored) && price_seconds(&tried) < to_beat) {
            kernel->price = tried;
            to_beat = collapse_gain * price_seconds(&tried);
        }
    }
}
