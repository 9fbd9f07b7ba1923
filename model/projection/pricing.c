#include "model/projection/pricing.h"

#include <math.h>
#include <string.h>

/* A deeper collapse costs index arithmetic and the reader's attention, so it must gain this much. */
static const double collapse_gain = 0.97;

static struct reuse reuse_of(struct arena *arena, const struct scenario *scenario, uint32_t node,
                             index_list kernels)
{
    const struct profile *profile = scenario->program->profile;
    if (kernels.count)
        return reuse_among(arena, profile, node, kernels.items, kernels.count);
    const struct node *parent = &profile->nodes.items[profile->nodes.items[node].parent];
    struct reuse reuse = {0};
    LIST_EACH (use, parent->uses)
        reuse.cycle_bytes += (double)use->largest.touched;
    return reuse;
}

/* The description of a launch comes from the heaviest part. */
static void add_estimate(struct kernel_estimate *sum, struct kernel_estimate part, double *heaviest_seconds)
{
    struct kernel_estimate other = part;
    if (part.kernel_seconds >= *heaviest_seconds) {
        *heaviest_seconds = part.kernel_seconds;
        other = *sum;
        *sum = part;
    }
    sum->launches += other.launches;
    sum->kernel_seconds += other.kernel_seconds;
    sum->launch_seconds += other.launch_seconds;
    sum->cold_seconds += other.cold_seconds;
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        sum->bound_seconds[bound] += other.bound_seconds[bound];
}

/* A synced launch has paid for this already. */
static double result_seconds(const struct scenario *scenario, const struct node *node)
{
    bool copied =
        node->reductions.count && scenario->options.launch == LAUNCH_QUEUED && !scenario->target->integrated;
    return copied ? (double)node->calls * scenario->target->copy_latency : 0;
}

static bool estimate_context(const struct scenario *scenario, uint32_t node, struct mapping mapping,
                             index_list kernels, struct kernel_estimate *estimate, struct error *error)
{
    const struct profile *profile = scenario->program->profile;
    struct arena scratch = {0};
    /* In some contexts the inner loops never ran. */
    uint32_t limit = kernel_collapse_limit(profile, node);
    if (mapping.collapse > limit)
        mapping = (struct mapping){.collapse = limit};
    struct kernel_request request = {.node = node,
                                     .mapping = mapping,
                                     .port = scenario->options.port,
                                     .launch = scenario->options.launch,
                                     .reuse = reuse_of(&scratch, scenario, node, kernels)};
    bool done = kernel_estimate(profile, scenario->target, &request, estimate, error);
    arena_free(&scratch);
    if (!done) {
        const struct place *place = &profile->nodes.items[node].place;
        snprintf(error->file, sizeof error->file, "%s", place->file);
        error->line = (int)place->line;
    }
    return done;
}

bool price_loop(const struct scenario *scenario, struct offload offload, index_list kernels,
                struct price *price, struct error *error)
{
    *price = (struct price){.mapping = offload.mapping};
    double heaviest_seconds = 0;
    LIST_EACH (node, scenario->program->loops.items[offload.loop].source.nodes) {
        struct kernel_estimate part;
        if (!estimate_context(scenario, *node, offload.mapping, kernels, &part, error))
            return false;
        add_estimate(&price->estimate, part, &heaviest_seconds);
        price->result_seconds += result_seconds(scenario, &scenario->program->profile->nodes.items[*node]);
    }
    return true;
}

double price_seconds(const struct price *price)
{
    return price->estimate.kernel_seconds + price->estimate.launch_seconds + price->result_seconds;
}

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

bool price_best(const struct scenario *scenario, uint32_t loop, struct price *price)
{
    uint32_t deepest = PROFILE_LEVELS;
    LIST_EACH (node, scenario->program->loops.items[loop].source.nodes) {
        uint32_t safe = safe_collapse(scenario->program->profile, *node);
        deepest = safe < deepest ? safe : deepest;
    }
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

struct transfer_setting scenario_transfers(const struct scenario *scenario, const bool *is_kernel)
{
    return (struct transfer_setting){.profile = scenario->program->profile,
                                     .timelines = scenario->program->timelines,
                                     .target = scenario->target,
                                     .data = scenario->options.data,
                                     .memory = scenario->options.memory,
                                     .is_kernel = is_kernel};
}
