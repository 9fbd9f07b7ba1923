/* Changes to a kernel's mapping or to its source, each priced by the model. */
#include "model/explain/explain.h"
#include "model/explain/rewrite.h"
#include "model/projection/mapping.h"

#include <stdlib.h>

enum {
    MOST_ARRAYS = 24,      /* whose layout is tried */
    CONFLICT_STRIDE = 256, /* rows that are a multiple of this many bytes are worth padding */
};

/* Another array joins a change of layout only if it gains this much. */
static const double ARRAY_GAIN = 1.002;

struct search {
    struct arena *arena;
    struct explanation *explanation;
    const struct profile *profile;
    index_list kernels;
    struct mapping mapping;
    double gain;                      /* that this profile and mapping have already */
    struct remedy best[CHANGE_COUNT]; /* with a gain of 0 until one has been priced */
};

/* Keeps it, and says so, if it beats the best of its kind by `margin`. */
static bool try_remedy(struct search *search, const struct profile *profile, struct remedy remedy,
                       double margin)
{
    struct scenario scenario = search->explanation->scenario;
    struct program program = *scenario.program;
    program.profile = profile;
    scenario.program = &program;
    scenario.options.port = remedy.change == CHANGE_IDEAL ? PORT_IDEAL : PORT_DIRECT;
    struct price price;
    struct error ignored;
    struct offload offload = search->explanation->offload;
    offload.mapping = remedy.mapping;
    if (!price_loop(&scenario, offload, search->kernels, &price, &ignored))
        return false;
    remedy.profile = profile;
    remedy.estimate = price.estimate;
    remedy.gain = estimate_seconds(&search->explanation->estimate) / estimate_seconds(&price.estimate);
    if (!(remedy.gain > search->best[remedy.change].gain * margin))
        return false;
    search->best[remedy.change] = remedy;
    return true;
}

/* Loops can change places only if no trip count depends on an outer index. */
static bool rectangular(const struct profile *profile, uint32_t index, uint32_t collapse)
{
    const struct node *node = &profile->nodes.items[index];
    for (uint32_t level = 1; level < collapse; level++) {
        node = &profile->nodes.items[node->children.items[0]];
        if (node->fewest_trips != node->most_trips)
            return false;
    }
    return true;
}

static void try_orders(struct search *search, struct mapping mapping)
{
    uint32_t node = search->explanation->node;
    if (!rectangular(search->profile, node, mapping.collapse))
        return;
    for (mapping.lanes = 1; mapping.lanes < mapping.collapse; mapping.lanes++) {
        try_remedy(search, search->profile,
                   (struct remedy){CHANGE_ORDER, .mapping = mapping, .lane_node = node}, 1);
        node = search->profile->nodes.items[node].children.items[0];
    }
}

static void try_mappings(struct search *search)
{
    const struct explanation *explanation = search->explanation;
    uint32_t deepest = deepest_collapse(explanation->scenario.program, explanation->offload.loop);
    for (uint32_t collapse = 1; collapse <= deepest; collapse++) {
        bool same = collapse == search->mapping.collapse;
        struct mapping mapping = same ? search->mapping : (struct mapping){.collapse = collapse};
        if (!same)
            try_remedy(search, search->profile, (struct remedy){CHANGE_COLLAPSE, .mapping = mapping}, 1);
        try_orders(search, mapping);
    }
}

static void try_blocks(struct search *search)
{
    static const uint32_t blocks[][2] = {{256}, {128}, {64}, {32}, {512}, {1024}, {32, 8}, {64, 4}, {16, 16}};
    for (size_t i = 0; i < ARRAY_LENGTH(blocks); i++) {
        struct mapping mapping = {
            search->mapping.collapse, {blocks[i][0], blocks[i][1]}, search->mapping.lanes};
        if (!blocks[i][1] || !search->explanation->offload.teams)
            try_remedy(search, search->profile, (struct remedy){CHANGE_BLOCK, .mapping = mapping},
                       ARRAY_GAIN);
    }
}

/* Arrays join one by one, since transposing one that the kernel also walks the other way can lose. */
static void try_layouts(struct search *search, enum change change)
{
    uint32_t node = search->explanation->node, limit = kernel_collapse_limit(search->profile, node);
    uint32_t lanes = search->mapping.lanes ? search->mapping.lanes : search->mapping.collapse;
    lanes = lanes < limit ? lanes : limit;
    strided_list arrays = rewrite_candidates(search->arena, search->profile, node,
                                             search->profile->nodes.items[node].depth + lanes - 2);
    const struct profile *kept = search->profile;
    struct remedy remedy = {change, .mapping = search->mapping,
                            .padding = search->explanation->scenario.target->line_size + sizeof(double)};
    for (size_t i = 0; i < arrays.count && i < MOST_ARRAYS; i++) {
        struct strided_array array = arrays.items[i];
        if (change == CHANGE_PADDING && array.row_bytes % CONFLICT_STRIDE != 0)
            continue;
        const struct profile *changed = change == CHANGE_PADDING
                                            ? rewrite_padded(search->arena, kept, array, remedy.padding)
                                            : rewrite_transposed(search->arena, kept, array);
        struct remedy more = remedy;
        LIST_OWN(search->arena, more.arrays);
        *LIST_PUSH(search->arena, more.arrays) = array.access->array;
        if (try_remedy(search, changed, more, ARRAY_GAIN) && search->best[change].gain > search->gain) {
            kept = changed;
            remedy = more;
        }
    }
}

static bool in_kernel(const struct search *search, uint32_t node)
{
    const struct explanation *explanation = search->explanation;
    LIST_EACH (kernel, explanation->scenario.program->loops.items[explanation->offload.loop].source.nodes)
        if (profile_within(search->profile, node, *kernel))
            return true;
    return false;
}

/* Only a loop inside a thread gains, and only if no iteration did read what an earlier one stored. */
static void try_restrict(struct search *search)
{
    const struct node *nodes = search->profile->nodes.items;
    uint32_t threaded = nodes[search->explanation->node].depth + search->mapping.collapse - 1;
    index_list loops = {0};
    for (uint32_t i = 0; i < search->profile->nodes.count; i++)
        if (nodes[i].aliasing && nodes[i].depth > threaded && verdict_allows_threads(&nodes[i].verdict) &&
            in_kernel(search, i))
            *LIST_PUSH(search->arena, loops) = i;
    if (loops.count)
        try_remedy(search, rewrite_restricted(search->arena, search->profile, loops),
                   (struct remedy){CHANGE_RESTRICT, .mapping = search->mapping}, 1);
}

static bool uses_fp64(const struct search *search)
{
    const struct profile *profile = search->profile;
    LIST_EACH (segment, profile->segments)
        for (enum op op = OP_FP64_ADD; op < OP_FP32_ADD; op++)
            if (segment->ops[op] && in_kernel(search, segment->node))
                return true;
    LIST_EACH (access, profile->accesses)
        if (access->floating && access->width == sizeof(double) &&
            in_kernel(search, profile->segments.items[access->segment].node))
            return true;
    return false;
}

static int by_falling_gain(const void *a, const void *b)
{
    const struct remedy *left = a, *right = b;
    if (left->change != CHANGE_IDEAL && right->change != CHANGE_IDEAL && left->gain != right->gain)
        return left->gain < right->gain ? 1 : -1;
    return (left->change > right->change) - (left->change < right->change);
}

/* The changes that keep the results as they are. */
static void try_exact_changes(struct search *search)
{
    try_blocks(search);
    if (search->explanation->offload.teams) /* the others take the collapsed loops to lie across lanes */
        return;
    try_mappings(search);
    try_layouts(search, CHANGE_LAYOUT);
    try_layouts(search, CHANGE_PADDING);
    try_restrict(search);
}

static const struct remedy *best_unused(const struct search *search, const bool used[CHANGE_COUNT])
{
    const struct remedy *best = NULL;
    for (enum change change = 0; change < CHANGE_FP32; change++)
        if (!used[change] && search->best[change].gain > (best ? best->gain : 0))
            best = &search->best[change];
    return best;
}

/* Lifting one bound brings the next into play, so the best change is made and the search repeated. */
static void combine(struct search search)
{
    bool used[CHANGE_COUNT] = {0};
    double gain = 1;
    for (const struct remedy *best;
         (best = best_unused(&search, used)) && best->gain >= gain * WORTHWHILE_GAIN;) {
        *LIST_PUSH(search.arena, search.explanation->sequence) = *best;
        used[best->change] = true;
        gain = best->gain;
        search = (struct search){search.arena,   search.explanation,       best->profile,
                                 search.kernels, .mapping = best->mapping, .gain = gain};
        try_exact_changes(&search);
    }
}

void remedies_find(struct arena *arena, index_list kernels, struct explanation *explanation)
{
    struct search search = {arena,
                            explanation,
                            explanation->scenario.program->profile,
                            kernels,
                            .mapping = explanation->offload.mapping,
                            .gain = 1};
    try_exact_changes(&search);
    combine(search);
    if (uses_fp64(&search)) {
        struct profile *narrow = ARENA_NEW(arena, struct profile, 1);
        *narrow = profile_as_fp32(arena, search.profile);
        try_remedy(&search, narrow, (struct remedy){CHANGE_FP32, .mapping = search.mapping}, 1);
    }
    try_remedy(&search, search.profile, (struct remedy){CHANGE_IDEAL, .mapping = search.mapping}, 1);
    for (enum change change = 0; change < CHANGE_COUNT; change++)
        if (search.best[change].gain > 0)
            *LIST_PUSH(arena, explanation->remedies) = search.best[change];
    if (explanation->remedies.count)
        qsort(explanation->remedies.items, explanation->remedies.count, sizeof(struct remedy),
              by_falling_gain);
}
