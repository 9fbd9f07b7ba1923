#include "profile/scale/scaler.h"

#include <string.h>

static const double LARGEST_COUNT = 0x1p62, BYTES_PER_WORD = 8;

struct series series_at(const struct scaler *scaler, const struct records *records, size_t offset,
                        double absent)
{
    struct series series = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        int64_t value = 0;
        if (records->in[run])
            memcpy(&value, (const char *)records->in[run] + offset, sizeof value);
        series.at[run] = records->in[run] ? (double)value : absent;
    }
    return series;
}

struct series series_product(const struct series *one, const struct series *other)
{
    struct series product = {.uncertainty = uncertainty_join(one->uncertainty, other->uncertainty)};
    for (size_t point = 0; point < POINTS; point++)
        product.at[point] =
            one->at[point] == 0 || other->at[point] == 0 ? 0 : one->at[point] * other->at[point];
    return product;
}

struct series series_ratio(const struct series *above, const struct series *below)
{
    struct series ratio = {.uncertainty = uncertainty_join(above->uncertainty, below->uncertainty)};
    for (size_t point = 0; point < POINTS; point++)
        ratio.at[point] = below->at[point] != 0 ? above->at[point] / below->at[point] : NAN;
    ratio.at[TARGET] = isnan(ratio.at[TARGET]) ? 0 : ratio.at[TARGET];
    return ratio;
}

int64_t to_offset(struct scaler *scaler, double value)
{
    if (fabs(value) < LARGEST_COUNT)
        return llround(value);
    scaler->overflowed = true;
    return 0;
}

uint64_t to_count(struct scaler *scaler, double value)
{
    return value < 0 ? 0 : (uint64_t)to_offset(scaler, value);
}

static double mean_trips(const struct node *node)
{
    return node->calls ? (double)node->iterations / (double)node->calls : 0;
}

double trips_growth(const struct scaler *scaler, uint32_t node)
{
    return growth(mean_trips(&scaler->scaled->nodes.items[node]),
                  mean_trips(&scaler->nearest->nodes.items[node]));
}

uint32_t ancestor_at(const struct profile *profile, uint32_t node, uint32_t depth)
{
    while (profile->nodes.items[node].depth > depth)
        node = profile->nodes.items[node].parent;
    return node;
}

void share_out(const double *parts, size_t count, uint64_t total, uint64_t *shares)
{
    real whole = 0, so_far = 0;
    for (size_t i = 0; i < count; i++)
        whole += parts[i];
    uint64_t given = 0;
    for (size_t i = 0; i < count; i++) {
        so_far += parts[i];
        real share = whole > 0 && isfinite(whole) ? so_far / whole : (real)(i + 1) / (real)count;
        shares[i] = (uint64_t)roundl(share * (real)total) - given;
        given += shares[i];
    }
}

double *own_work(struct arena *arena, const struct profile *profile)
{
    double *work = ARENA_NEW(arena, double, profile->nodes.count);
    LIST_EACH (segment, profile->segments)
        for (int op = 0; op < OP_COUNT; op++)
            work[segment->node] += (double)segment->count * segment->ops[op];
    LIST_EACH (access, profile->accesses)
        work[profile->segments.items[access->segment].node] += (double)access->bytes / BYTES_PER_WORD;
    return work;
}
