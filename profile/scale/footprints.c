/* The distinct bytes that each loop uses of each array. */
#include "profile/scale/footprints.h"

#include "base/integers.h"
#include "profile/scale/scaler.h"
#include "profile/scale/trend.h"

/* An array that is covered beyond this share in a run says little about the rate at which it fills. */
static const double NEARLY_FULL = 0.9;

void footprint_reconcile(struct footprint *footprint)
{

    footprint->exposed = smaller(footprint->exposed, footprint->read);
    footprint->touched = smaller(footprint->touched, footprint->read + footprint->written);
    footprint->touched = larger(footprint->touched, larger(footprint->read, footprint->written));
}

/* Those that ran only untraced have no footprints, rather than empty ones. */
static struct records use_records(const struct scaler *scaler, const struct records *nodes, uint32_t array)
{
    struct records uses = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct node *node = nodes->in[run];
        if (node)
            LIST_EACH (use, node->uses)
                if (use->array == scaler->counterparts[run].arrays[array])
                    uses.in[run] = use;
    }
    return uses;
}

/* Random draws of d bytes in all cover 1 - exp(-d / extent) of an array, so it is d that follows a trend. */
static bool forecast_coverage(const struct scaler *scaler, struct series *bytes, const struct series *extent,
                              const struct series *iterations)
{
    struct series drawn = *bytes;
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        if (!isnan(bytes->at[run]) && !(bytes->at[run] < NEARLY_FULL * extent->at[run]))
            return false;
        drawn.at[run] = -extent->at[run] * log1p(-bytes->at[run] / extent->at[run]);
    }
    trend_forecast(scaler->ladder, &drawn, (struct anchors){{iterations, extent}});
    bytes->at[TARGET] = round(-extent->at[TARGET] * expm1(-drawn.at[TARGET] / extent->at[TARGET]));
    bytes->uncertainty = drawn.uncertainty;
    return extent->at[TARGET] > 0;
}

static bool is_scattered(const struct scaler *scaler, uint32_t node, uint32_t array)
{
    const struct node *loop = &scaler->nearest->nodes.items[node];
    LIST_EACH (index, loop->accesses) {
        const struct access *access = &scaler->nearest->accesses.items[*index];
        const struct stride *stride = &access->pattern.strides.items[loop->depth - 1];
        if (access->array == array && stride->matched < stride->seen / 2)
            return true;
    }
    LIST_EACH (child, loop->children)
        if (is_scattered(scaler, *child, array))
            return true;
    return false;
}

static void forecast_largest(struct scaler *scaler, uint32_t node, uint32_t array, struct series *bytes)
{
    const struct series *extent = &scaler->array_bytes[array], *trips = &scaler->loops[node].most_trips;
    struct anchors anchors = {{trips, extent}};
    if (!forecast_exactly(&scaler->forecaster, bytes, anchors) &&
        !(is_scattered(scaler, node, array) && forecast_coverage(scaler, bytes, extent, trips)))
        forecast(&scaler->forecaster, bytes, anchors);
    forecast_cap(scaler->ladder, bytes, extent);
}

static void scale_use(struct scaler *scaler, uint32_t node, const struct records *nodes,
                      struct array_use *use)
{
    const struct loop_series *loop = &scaler->loops[node];
    struct records uses = use_records(scaler, nodes, use->array);
    struct series calls = SERIES(scaler, uses, array_use, calls, NAN);
    forecast(&scaler->forecaster, &calls, (struct anchors){{&loop->calls}});
    calls.at[TARGET] = fmin(fmax(1, calls.at[TARGET]), loop->calls.at[TARGET]);
    use->calls = to_count(scaler, calls.at[TARGET]);
    for (size_t run = 1; run < scaler->ladder->run_count; run++) {
        const struct array_use *other = uses.in[run];
        if (other && other->sharing > use->sharing)
            use->sharing = other->sharing;
    }
    for (size_t part = 0; part < FOOTPRINT_PARTS; part++) {
        size_t offset = footprint_offset(part);
        struct series largest = series_at(scaler, &uses, offsetof(struct array_use, largest) + offset, NAN);
        struct series total = series_at(scaler, &uses, offsetof(struct array_use, total) + offset, NAN);
        forecast_largest(scaler, node, use->array, &largest);
        struct series ceiling = series_product(&largest, &calls);
        forecast(&scaler->forecaster, &total, (struct anchors){{&ceiling, &loop->iterations}});
        *footprint_part(&use->largest, part) = to_count(scaler, use->calls ? largest.at[TARGET] : 0);
        *footprint_part(&use->total, part) =
            to_count(scaler, fmin(fmax(total.at[TARGET], largest.at[TARGET]), ceiling.at[TARGET]));
    }
    footprint_reconcile(&use->largest);
    footprint_reconcile(&use->total);
}

static double largest_sum(const struct node *node, size_t member)
{
    double sum = 0;
    LIST_EACH (use, node->uses)
        sum += (double)*(const uint64_t *)((const char *)&use->largest + member);
    return sum;
}

/* A call's footprint is near the sum over its arrays, or half of it where two trade places. */
static uint64_t scaled_sum(struct scaler *scaler, uint32_t index, struct records nodes, size_t offset,
                           size_t member)
{
    struct series sum = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct node *node = nodes.in[run];
        nodes.in[run] = node && !node->untraced ? node : NULL;
        sum.at[run] = nodes.in[run] ? largest_sum(node, member) : NAN;
    }
    sum.at[TARGET] = largest_sum(&scaler->scaled->nodes.items[index], member);
    struct series bytes = series_at(scaler, &nodes, offset, NAN);
    if (bytes.at[0] == sum.at[0] || !forecast_exactly(&scaler->forecaster, &bytes, (struct anchors){{&sum}}))
        bytes.at[TARGET] = bytes.at[0] * series_growth(&sum);
    return to_count(scaler, fmin(bytes.at[TARGET], sum.at[TARGET]));
}

void scale_footprints(struct scaler *scaler)
{
    for (uint32_t i = 1; i < scaler->scaled->nodes.count; i++) {
        struct node *node = &scaler->scaled->nodes.items[i];
        struct records nodes = node_records(scaler, i);
        if (node->untraced)
            continue;
        LIST_EACH (use, node->uses)
            scale_use(scaler, i, &nodes, use);
        node->footprint_read = scaled_sum(scaler, i, nodes, offsetof(struct node, footprint_read),
                                          offsetof(struct footprint, read));
        node->footprint_written = scaled_sum(scaler, i, nodes, offsetof(struct node, footprint_written),
                                             offsetof(struct footprint, written));
    }
}
