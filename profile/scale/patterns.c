/* The bases and strides of accesses, trip counts and guards. */
#include "profile/scale/doubts.h"
#include "profile/scale/trend.h"

/* A share of odd steps is carried along its trend only if that is this good. */
static const double MOST_SHARE_MISS = 0.3;
/* Enough steps for their shares to be told apart, and few enough to add up. */
static const double MOST_SEEN = 1e15;

/* A pattern as each run has it, and what to fall back on where it follows no formula. */
struct subject {
    struct records patterns;
    uint32_t node;
    double growth; /* of what it ranges over */
    double unit;   /* its values are multiples of this */
};

static struct records member_records(const struct scaler *scaler, struct records records, size_t offset)
{
    for (size_t run = 0; run < scaler->ladder->run_count; run++)
        if (records.in[run])
            records.in[run] = (const char *)records.in[run] + offset;
    return records;
}

static bool has_majority(const struct stride *stride)
{
    return stride && stride->matched > stride->seen / 2;
}

/* Only where a step was measured. */
static struct records stride_records(const struct scaler *scaler, const struct records *patterns,
                                     size_t level)
{
    struct records strides = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct pattern *pattern = patterns->in[run];
        if (pattern && level < pattern->strides.count && pattern->strides.items[level].seen)
            strides.in[run] = &pattern->strides.items[level];
    }
    return strides;
}

/* The odd steps at a periodic boundary, or at the end of each row of a list, get rarer as the problem grows.
 */
static double odd_share(const struct scaler *scaler, const struct records *strides)
{
    struct series share = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct stride *stride = strides->in[run];
        share.at[run] = stride ? 1 - (double)stride->matched / (double)stride->seen : NAN;
    }
    if (share.at[0] == 0 || !has_majority(strides->in[0]))
        return share.at[0];
    trend_forecast(scaler->ladder, &share, (struct anchors){0});
    return share.uncertainty.miss < MOST_SHARE_MISS ? fmin(1, share.at[TARGET]) : share.at[0];
}

static double whole_units(double value, double unit)
{
    return round(value / unit) * unit;
}

static double scaled_step(struct scaler *scaler, const struct subject *subject, struct records strides)
{
    bool commonest = has_majority(strides.in[0]);
    for (size_t run = 1; run < scaler->ladder->run_count; run++)
        if (commonest && strides.in[run] && !has_majority(strides.in[run]))
            strides.in[run] = NULL;
    struct series step = SERIES(scaler, strides, stride, step, NAN);
    if (forecast_exactly(&scaler->forecaster, &step, (struct anchors){0}))
        return step.at[TARGET];
    if (!stride_regular(strides.in[0]) || fabs(step.at[0]) <= subject->unit)
        return step.at[0];
    forecast(&scaler->forecaster, &step, (struct anchors){0});
    if (pattern_exact(subject->patterns.in[0]))
        concern_note(scaler, subject->node, "strides", &step);
    return whole_units(step.at[TARGET], subject->unit);
}

static void scale_strides(struct scaler *scaler, const struct subject *subject, struct pattern *pattern)
{
    for (uint32_t level = 0; level < pattern->strides.count; level++) {
        struct stride *stride = &pattern->strides.items[level];
        if (!stride->seen)
            continue;
        struct records strides = stride_records(scaler, &subject->patterns, level);
        uint32_t loop = ancestor_at(scaler->nearest, subject->node, level + 1);
        double seen = (double)stride->seen * fmax(1, series_growth(&scaler->loops[loop].iterations));
        stride->step = to_offset(scaler, scaled_step(scaler, subject, strides));
        stride->seen = to_count(scaler, fmin(seen, MOST_SEEN));
        stride->matched =
            stride->seen - to_count(scaler, ceil(odd_share(scaler, &strides) * (double)stride->seen));
    }
}

/* Gives the base's series. `neighbour` is that of an earlier access of the same array, or NULL. */
static struct series scale_pattern(struct scaler *scaler, const struct subject *subject,
                                   const struct series *neighbour, struct pattern *pattern)
{
    scale_strides(scaler, subject, pattern);
    struct series base = SERIES(scaler, subject->patterns, pattern, base, NAN), apart = base;
    for (size_t run = 0; neighbour && run < scaler->ladder->run_count; run++)
        apart.at[run] -= neighbour->at[run];
    if (neighbour && forecast_exactly(&scaler->forecaster, &apart, (struct anchors){0}))
        base.at[TARGET] = neighbour->at[TARGET] + apart.at[TARGET];
    else if (!forecast_exactly(&scaler->forecaster, &base, (struct anchors){0}))
        base.at[TARGET] = whole_units(base.at[0] * subject->growth, subject->unit);
    pattern->base = to_offset(scaler, base.at[TARGET]);
    return base;
}

static void scale_index_pattern(struct scaler *scaler, uint32_t node, struct records owners, size_t offset,
                                void *owner)
{
    struct subject subject = {member_records(scaler, owners, offset), node, trips_growth(scaler, node), 1};
    scale_pattern(scaler, &subject, NULL, (struct pattern *)((char *)owner + offset));
}

static void scale_guard(struct scaler *scaler, uint32_t index)
{
    struct segment *segment = &scaler->scaled->segments.items[index];
    struct records segments = segment_records(scaler, index);
    for (size_t run = 0; run < scaler->ladder->run_count; run++)
        if (segments.in[run] && !((const struct segment *)segments.in[run])->has_guard)
            segments.in[run] = NULL;
    scale_index_pattern(scaler, segment->node, segments, offsetof(struct segment, guard_first), segment);
    scale_index_pattern(scaler, segment->node, segments, offsetof(struct segment, guard_last), segment);
}

/* The distances between a loop's accesses of one array decide their reuse, so each is placed from the last.
 */
static void scale_accesses(struct scaler *scaler, uint32_t node)
{
    struct arena scratch = {0};
    index_list indices = scaler->nearest->nodes.items[node].accesses;
    struct series *bases = ARENA_NEW(&scratch, struct series, indices.count);
    struct access *all = scaler->scaled->accesses.items;
    for (size_t i = 0; i < indices.count; i++) {
        struct access *access = &all[indices.items[i]];
        size_t earlier = i;
        while (earlier > 0 && all[indices.items[earlier - 1]].array != access->array)
            earlier--;
        struct records accesses = access_records(scaler, indices.items[i]);
        struct subject subject = {member_records(scaler, accesses, offsetof(struct access, pattern)), node,
                                  series_growth(&scaler->array_bytes[access->array]), fmax(1, access->width)};
        bases[i] = scale_pattern(scaler, &subject, earlier ? &bases[earlier - 1] : NULL, &access->pattern);
    }
    arena_free(&scratch);
}

void scale_patterns(struct scaler *scaler)
{
    for (uint32_t i = 0; i < scaler->scaled->nodes.count; i++) {
        if (i != PROFILE_ROOT)
            scale_index_pattern(scaler, i, node_records(scaler, i), offsetof(struct node, trips),
                                &scaler->scaled->nodes.items[i]);
        scale_accesses(scaler, i);
    }
    for (uint32_t i = 0; i < scaler->scaled->segments.count; i++)
        if (scaler->scaled->segments.items[i].has_guard)
            scale_guard(scaler, i);
}
