/* Sampled calls keep their sizes relative to each other, and their mean becomes the forecast one. */
#include "profile/scale/footprints.h"
#include "profile/scale/scaler.h"

/* The longest call must outgrow the mean by this much for the calls to count as a hierarchy of levels. */
static const double LEVELS_GROWTH = 1.05;

struct sampling {
    struct scaler *scaler;
    const struct node *before;
    struct node *after;
    /* The share of calls that the samples stand for. Multigrid and an FFT gain levels as they grow, so the
     * others are like the smallest sample as it was. */
    double kept;
};

static double kept_share(const struct scaler *scaler, uint32_t node)
{
    const struct loop_series *loop = &scaler->loops[node];
    double mean = trips_growth(scaler, node), most = series_growth(&loop->most_trips);
    bool levels = scaler->nearest->nodes.items[node].samples.count > 1 &&
                  !loop->most_trips.uncertainty.trend && mean > LEVELS_GROWTH && most > LEVELS_GROWTH * mean;
    return levels ? mean / most : 1;
}

/* `before` and `after` are the totals over all calls. A count that every call shares stays shared. */
static uint64_t scaled_count(const struct sampling *sampling, uint64_t count, uint64_t before, uint64_t after,
                             bool added_level)
{
    double mean_before = (double)before / (double)sampling->before->calls;
    double mean_after = (double)after / (double)sampling->after->calls;
    if ((double)count == mean_before && mean_after == floor(mean_after))
        return to_count(sampling->scaler, mean_after);
    if (added_level || !count)
        return count;
    double factor = growth(mean_after, mean_before);
    factor /= factor > LEVELS_GROWTH ? sampling->kept : 1;
    return to_count(sampling->scaler, fmax(after > 0, (double)count * factor));
}

static void scale_footprint(const struct sampling *sampling, struct array_footprint *footprint)
{
    for (size_t i = 0; i < sampling->after->uses.count; i++) {
        struct array_use before = sampling->before->uses.items[i], after = sampling->after->uses.items[i];
        if (after.array != footprint->array)
            continue;
        for (size_t part = 0; part < FOOTPRINT_PARTS; part++) {
            uint64_t *bytes = footprint_part(&footprint->bytes, part);
            double largest = (double)*footprint_part(&after.largest, part);
            double factor =
                growth((double)*footprint_part(&after.total, part) / fmax(1, (double)after.calls),
                       (double)*footprint_part(&before.total, part) / fmax(1, (double)before.calls));
            factor /= factor > LEVELS_GROWTH ? sampling->kept : 1;
            *bytes = to_count(sampling->scaler, fmin(largest, (double)*bytes * factor));
        }
        footprint_reconcile(&footprint->bytes);
    }
}

static void scale_sample(const struct sampling *sampling, struct call_sample *sample, bool added_level)
{
    const struct profile *before = sampling->scaler->nearest, *after = sampling->scaler->scaled;
    LIST_EACH (count, sample->nodes) {
        const struct node *was = &before->nodes.items[count->node], *is = &after->nodes.items[count->node];
        count->calls = scaled_count(sampling, count->calls, was->calls, is->calls, added_level);
        count->iterations =
            scaled_count(sampling, count->iterations, was->iterations, is->iterations, added_level);
    }
    LIST_EACH (count, sample->segments)
        count->count = scaled_count(sampling, count->count, before->segments.items[count->segment].count,
                                    after->segments.items[count->segment].count, added_level);
    LIST_EACH (footprint, sample->arrays)
        if (!added_level)
            scale_footprint(sampling, footprint);
    uint32_t node = (uint32_t)(sampling->before - before->nodes.items);
    for (uint32_t level = 0; level < sample->index.count; level++) {
        double factor =
            series_growth(&sampling->scaler->loops[ancestor_at(before, node, level + 1)].most_trips);
        sample->index.items[level] =
            to_count(sampling->scaler, floor((double)sample->index.items[level] * factor));
    }
}

static uint64_t size_of(const struct call_sample *sample)
{
    uint64_t size = 0;
    LIST_EACH (count, sample->segments)
        size += count->count;
    return size;
}

static void add_smallest(struct arena *arena, struct node *node)
{
    struct call_sample smallest = *node->samples.items;
    LIST_EACH (sample, node->samples)
        if (size_of(sample) < size_of(&smallest))
            smallest = *sample;
    LIST_OWN(arena, smallest.index);
    LIST_OWN(arena, smallest.nodes);
    LIST_OWN(arena, smallest.segments);
    LIST_OWN(arena, smallest.arrays);
    *LIST_PUSH(arena, node->samples) = smallest;
}

static void scale_node_samples(struct scaler *scaler, uint32_t index)
{
    struct node *node = &scaler->scaled->nodes.items[index];
    struct sampling sampling = {scaler, &scaler->nearest->nodes.items[index], node,
                                kept_share(scaler, index)};
    size_t own = node->samples.count, kept = 0;
    if (sampling.kept < 1)
        add_smallest(scaler->arena, node);
    double *parts = ARENA_NEW(scaler->scratch, double, node->samples.count);
    uint64_t *weights = ARENA_NEW(scaler->scratch, uint64_t, node->samples.count);
    for (size_t i = 0; i < node->samples.count; i++) {
        parts[i] = i < own ? sampling.kept * (double)node->samples.items[i].weight
                           : (1 - sampling.kept) * (double)sampling.before->calls;
        scale_sample(&sampling, &node->samples.items[i], i >= own);
    }
    share_out(parts, node->samples.count, node->calls, weights);
    for (size_t i = 0; i < node->samples.count; i++) {
        node->samples.items[i].weight = weights[i];
        if (weights[i])
            node->samples.items[kept++] = node->samples.items[i];
    }
    node->samples.count = kept;
}

void scale_samples(struct scaler *scaler)
{
    for (uint32_t i = 1; i < scaler->scaled->nodes.count; i++) {
        struct node *node = &scaler->scaled->nodes.items[i];
        if (!node->calls || !scaler->nearest->nodes.items[i].calls)
            node->samples.count = 0;
        if (node->samples.count)
            scale_node_samples(scaler, i);
    }
}
