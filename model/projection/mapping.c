#include "model/projection/mapping.h"

#include <math.h>
#include <string.h>

/* A deeper collapse costs index arithmetic and the reader's attention, so it must gain this much. */
static const double collapse_gain = 0.97;
/* Smaller differences between blocks are within the model's error. */
static const double block_gain = 0.9;

/* An inner reduction may join only the same reduction outside it: otherwise each outer iteration needs its
 * result. */
static bool verdicts_combine(const struct verdict *outer, const struct verdict *inner)
{
    if (inner->parallelism == PARALLELISM_PARALLEL || inner->cause == CAUSE_ONE_ITERATION)
        return true;
    bool updates_alike = outer->parallelism == inner->parallelism || outer->parallelism == PARALLELISM_ATOMIC;
    return verdict_allows_threads(inner) && updates_alike && strcmp(outer->subject, inner->subject) == 0;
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

static bool stores_between(const struct profile *profile, const struct node *node)
{
    LIST_EACH (access, node->accesses)
        if (profile->accesses.items[*access].kind != ACCESS_LOAD)
            return true;
    return false;
}

/* What a compiler's collapse clause would take: a perfect nest whose bounds do not come from data. */
static uint32_t safe_collapse(const struct profile *profile, uint32_t index)
{
    const struct node *outer = &profile->nodes.items[index], *node = outer;
    uint32_t limit = kernel_collapse_limit(profile, index), collapse = 1;
    for (; collapse < limit && !stores_between(profile, node); collapse++) {
        const struct node *inner = &profile->nodes.items[node->children.items[0]];
        if (!verdicts_combine(&outer->verdict, &inner->verdict) || !pattern_exact(&inner->trips) ||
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

bool price_best(const struct scenario *scenario, uint32_t loop, struct price *price)
{
    uint32_t deepest = deepest_collapse(scenario->program, loop);
    double best_seconds = INFINITY;
    for (uint32_t collapse = 1; collapse <= deepest; collapse++) {
        struct price tried;
        struct error ignored;
        if (price_loop(scenario, (struct offload){loop, {.collapse = collapse}}, (index_list){0}, &tried,
                       &ignored) &&
            price_seconds(&tried) < collapse_gain * best_seconds) {
            *price = tried;
            best_seconds = price_seconds(price);
        }
    }
    return isfinite(best_seconds);
}

void tune_block(const struct scenario *scenario, index_list kernels, struct priced_kernel *kernel)
{
    static const uint32_t blocks[][3] = {{64}, {128}, {512}, {32, 4}, {32, 8}, {64, 4}, {32, 4, 2}};
    uint32_t collapse = kernel->price.mapping.collapse;
    double to_beat = block_gain * price_seconds(&kernel->price);
    for (size_t i = 0; i < ARRAY_LENGTH(blocks); i++) {
        struct offload offload = {kernel->loop, {collapse, {blocks[i][0], blocks[i][1], blocks[i][2]}}};
        struct price tried;
        struct error ignored;
        if (price_loop(scenario, offload, kernels, &tried, &ignored) && price_seconds(&tried) < to_beat) {
            kernel->price = tried;
            to_beat = collapse_gain * price_seconds(&tried);
        }
    }
}
