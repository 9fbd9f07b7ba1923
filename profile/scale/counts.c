/* Array extents, calls, trips, executions and bytes moved. Each count is fitted against those of the loops
 * round it, which keeps formulae short and the tree consistent. */
#include "profile/scale/doubts.h"
#include "profile/scale/trend.h"

/* A branch with less of its loop's own work than this raises no doubt. */
static const double NOTABLE_SHARE = 0.1;

/* The iterations and calls of a loop and of those round it, from the inside out. */
static struct anchors outwards_from(const struct scaler *scaler, uint32_t node, bool with_iterations)
{
    struct anchors anchors = {0};
    for (size_t count = 0; node != PROFILE_ROOT && count + 2 <= ANCHOR_LIMIT;
         node = scaler->nearest->nodes.items[node].parent) {
        if (with_iterations || count > 0)
            anchors.items[count++] = &scaler->loops[node].iterations;
        anchors.items[count++] = &scaler->loops[node].calls;
    }
    return anchors;
}

static void scale_extent(struct scaler *scaler, uint32_t index)
{
    struct records arrays = array_records(scaler, index);
    struct series *bytes = &scaler->array_bytes[index];
    *bytes = SERIES(scaler, arrays, array, bytes, NAN);
    forecast(&scaler->forecaster, bytes, (struct anchors){0});
    scaler->scaled->arrays.items[index].bytes = to_count(scaler, bytes->at[TARGET]);
}

static bool same_in_runs(const struct scaler *scaler, const struct series *one, const struct series *other)
{
    for (size_t run = 0; run < scaler->ladder->run_count; run++)
        if (one->at[run] != other->at[run] && !isnan(one->at[run]))
            return false;
    return true;
}

/* Where all calls are alike, their trip count says it all. */
static bool scale_equal_trips(struct scaler *scaler, uint32_t index, const struct series *fewest)
{
    struct loop_series *loop = &scaler->loops[index];
    struct series product = series_product(&loop->calls, &loop->most_trips);
    if (!same_in_runs(scaler, fewest, &loop->most_trips) ||
        !same_in_runs(scaler, &product, &loop->iterations))
        return false;
    uint32_t parent = scaler->nearest->nodes.items[index].parent;
    struct anchors anchors = {{parent == PROFILE_ROOT ? NULL : &scaler->loops[parent].most_trips}};
    if (!forecast_exactly(&scaler->forecaster, &loop->most_trips, anchors))
        forecast(&scaler->forecaster, &loop->most_trips, (struct anchors){0});
    loop->iterations = series_product(&loop->calls, &loop->most_trips);
    return true;
}

static void scale_unequal_trips(struct scaler *scaler, uint32_t index, struct series *fewest)
{
    struct loop_series *loop = &scaler->loops[index];
    forecast(&scaler->forecaster, &loop->iterations, outwards_from(scaler, index, false));
    if (loop->calls.at[TARGET] == 0)
        loop->iterations.at[TARGET] = 0;
    struct series mean = series_ratio(&loop->iterations, &loop->calls);
    forecast(&scaler->forecaster, &loop->most_trips, (struct anchors){{&mean}});
    forecast(&scaler->forecaster, fewest, (struct anchors){{&mean}});
    loop->most_trips.at[TARGET] =
        fmin(loop->iterations.at[TARGET], fmax(loop->most_trips.at[TARGET], ceil(mean.at[TARGET])));
    fewest->at[TARGET] = fmin(fewest->at[TARGET], floor(mean.at[TARGET]));
}

static void scale_loop(struct scaler *scaler, uint32_t index)
{
    struct node *node = &scaler->scaled->nodes.items[index];
    struct loop_series *loop = &scaler->loops[index];
    struct records nodes = node_records(scaler, index);
    loop->calls = SERIES(scaler, nodes, node, calls, 0);
    loop->iterations = SERIES(scaler, nodes, node, iterations, 0);
    loop->most_trips = SERIES(scaler, nodes, node, most_trips, NAN);
    struct series fewest = SERIES(scaler, nodes, node, fewest_trips, NAN);

    forecast(&scaler->forecaster, &loop->calls, outwards_from(scaler, node->parent, true));
    forecast_cap(scaler->ladder, &loop->calls, &scaler->loops[node->parent].iterations);
    if (scale_equal_trips(scaler, index, &fewest))
        fewest = loop->most_trips;
    else
        scale_unequal_trips(scaler, index, &fewest);
    concern_note(scaler, index, "calls", &loop->calls);
    concern_note(scaler, index, "iterations", &loop->iterations);

    node->calls = to_count(scaler, loop->calls.at[TARGET]);
    node->iterations = to_count(scaler, loop->iterations.at[TARGET]);
    node->most_trips = to_count(scaler, loop->most_trips.at[TARGET]);
    node->fewest_trips = to_count(scaler, fewest.at[TARGET]);
}

static void scale_segment(struct scaler *scaler, uint32_t index)
{
    struct segment *segment = &scaler->scaled->segments.items[index];
    const struct loop_series *loop = &scaler->loops[segment->node];
    struct records segments = segment_records(scaler, index);
    struct series *count = &scaler->segment_counts[index];
    *count = SERIES(scaler, segments, segment, count, 0);
    forecast(&scaler->forecaster, count, outwards_from(scaler, segment->node, !segment->per_call));
    forecast_cap(scaler->ladder, count, segment->per_call ? &loop->calls : &loop->iterations);
    segment->count = loop->calls.at[TARGET] > 0 ? to_count(scaler, count->at[TARGET]) : 0;
}

static double work_of(const struct segment *segment)
{
    double ops = 0;
    for (int op = 0; op < OP_COUNT; op++)
        ops += segment->ops[op];
    return ops * (double)segment->count;
}

static void note_branches(struct scaler *scaler, uint32_t index)
{
    const struct profile *scaled = scaler->scaled;
    double work = 0;
    LIST_EACH (segment, scaled->nodes.items[index].segments)
        work += work_of(&scaled->segments.items[*segment]);
    LIST_EACH (segment, scaled->nodes.items[index].segments)
        if (work_of(&scaled->segments.items[*segment]) > NOTABLE_SHARE * work)
            concern_note(scaler, index, "executions of a branch", &scaler->segment_counts[*segment]);
}

static struct records share_records(const struct scaler *scaler, const struct records *accesses,
                                    uint32_t array)
{
    struct records shares = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct access *access = accesses->in[run];
        if (access)
            LIST_EACH (share, access->arrays)
                if (share->array == scaler->counterparts[run].arrays[array])
                    shares.in[run] = share;
    }
    return shares;
}

static void scale_shares(struct scaler *scaler, struct access *access, const struct records *accesses,
                         const struct series *bytes)
{
    size_t count = access->arrays.count;
    double *parts = ARENA_NEW(scaler->scratch, double, count);
    uint64_t *shares = ARENA_NEW(scaler->scratch, uint64_t, count);
    for (size_t i = 0; i < count && count > 1; i++) {
        struct records records = share_records(scaler, accesses, access->arrays.items[i].array);
        struct series part = SERIES(scaler, records, array_share, bytes, NAN);
        forecast(&scaler->forecaster, &part, (struct anchors){{bytes}});
        parts[i] = fmax(0, part.at[TARGET]);
    }
    share_out(parts, count, access->bytes, shares);
    for (size_t i = 0; i < count; i++)
        access->arrays.items[i].bytes = shares[i];
}

static void scale_bytes_moved(struct scaler *scaler, uint32_t index)
{
    struct access *access = &scaler->scaled->accesses.items[index];
    struct records accesses = access_records(scaler, index);
    const struct series *count = &scaler->segment_counts[access->segment];
    const struct segment *segment = &scaler->scaled->segments.items[access->segment];
    struct series bytes = SERIES(scaler, accesses, access, bytes, NAN);
    forecast(&scaler->forecaster, &bytes, (struct anchors){{count}});
    bool by_width = access->bytes == access->width * scaler->nearest->segments.items[access->segment].count;
    access->bytes = to_count(scaler, by_width || !segment->count ? access->width * (double)segment->count
                                                                 : bytes.at[TARGET]);
    scale_shares(scaler, access, &accesses, &bytes);
}

static bool same_order(const struct child_order *order, const struct child_order *other,
                       const uint32_t *nodes)
{
    bool same = order->children.count == other->children.count;
    for (size_t i = 0; same && i < order->children.count; i++)
        same = nodes[order->children.items[i]] == other->children.items[i];
    return same;
}

static struct records order_records(const struct scaler *scaler, const struct records *nodes,
                                    const struct child_order *order)
{
    struct records orders = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct node *node = nodes->in[run];
        if (node)
            LIST_EACH (other, node->orders)
                if (same_order(order, other, scaler->counterparts[run].nodes))
                    orders.in[run] = other;
    }
    return orders;
}

static void scale_orders(struct scaler *scaler, uint32_t index)
{
    struct node *node = &scaler->scaled->nodes.items[index];
    struct records nodes = node_records(scaler, index);
    double *parts = ARENA_NEW(scaler->scratch, double, node->orders.count), before = 0;
    uint64_t *shares = ARENA_NEW(scaler->scratch, uint64_t, node->orders.count);
    for (size_t i = 0; i < node->orders.count; i++) {
        struct records orders = order_records(scaler, &nodes, &node->orders.items[i]);
        struct series part = SERIES(scaler, orders, child_order, iterations, 0);
        forecast(&scaler->forecaster, &part, outwards_from(scaler, index, true));
        parts[i] = fmax(0, part.at[TARGET]);
        before += part.at[0];
    }
    share_out(parts, node->orders.count,
              to_count(scaler, before * series_growth(&scaler->loops[index].iterations)), shares);
    size_t kept = 0;
    for (size_t i = 0; i < node->orders.count; i++) {
        node->orders.items[i].iterations = shares[i];
        if (shares[i])
            node->orders.items[kept++] = node->orders.items[i];
    }
    node->orders.count = kept;
}

/* Of the parameters together, or of all the program's data if that is more. */
static double problem_growth(const struct ladder *ladder)
{
    struct series bytes = {0};
    for (size_t run = 0; run < ladder->run_count; run++)
        LIST_EACH (array, ladder->runs[run].profile->arrays)
            bytes.at[run] += (double)array->bytes;
    trend_forecast(ladder, &bytes, (struct anchors){0});
    double parameters = 1;
    for (const struct axis *axis = ladder->axes; axis < ladder->axes + ladder->axis_count; axis++) {
        double factor = axis_positive(ladder, axis, TARGET) / axis_positive(ladder, axis, 0);
        parameters *= fmax(factor, 1 / factor);
    }
    return fmax(parameters, series_growth(&bytes));
}

void scale_counts(struct scaler *scaler)
{
    const struct profile *nearest = scaler->nearest;
    scaler->forecaster.most_growth = problem_growth(scaler->ladder);
    for (size_t point = 0; point < POINTS; point++)
        scaler->loops[PROFILE_ROOT].calls.at[point] = scaler->loops[PROFILE_ROOT].iterations.at[point] = 1;
    for (uint32_t i = 1; i < nearest->nodes.count; i++)
        scale_loop(scaler, i);
    for (uint32_t i = 0; i < nearest->segments.count; i++)
        scale_segment(scaler, i);
    for (uint32_t i = 0; i < nearest->arrays.count; i++)
        scale_extent(scaler, i);
    for (uint32_t i = 0; i < nearest->accesses.count; i++)
        scale_bytes_moved(scaler, i);
    for (uint32_t i = 1; i < nearest->nodes.count; i++) {
        note_branches(scaler, i);
        scale_orders(scaler, i);
    }
}
