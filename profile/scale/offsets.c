/* A window moves to the same relative place in the array, and widens as windows widened from run to run: with
 * the array for random indices, with a plane for a mesh, and not at all for a band. Runs of neighbouring
 * offsets move as one, so that what coalesced still does. */
#include "profile/scale/offsets.h"

#include "profile/scale/trend.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { NEIGHBOURING_ELEMENTS = 4 };

/* Past this miss, windows that span much of the array widen with it, and others do not widen. */
static const double MOST_WIDTH_MISS = 0.25, WIDE_SHARE = 0.25;

struct span {
    double lowest, width;
};

struct move {
    double extent_before, extent_after, stretch;
    int64_t element; /* bytes */
};

static struct span span_of(const struct lane_offsets *lanes)
{
    double lowest = INFINITY, highest = 0;
    LIST_EACH (offset, lanes->offsets)
        if (*offset >= 0) {
            lowest = fmin(lowest, (double)*offset);
            highest = fmax(highest, (double)*offset);
        }
    return (struct span){lowest, fmax(0, highest - lowest)};
}

/* NAN where no window has the access. */
static double mean_width(const struct node *node, uint32_t access)
{
    double sum = 0, count = 0;
    LIST_EACH (window, node->windows)
        LIST_EACH (lanes, window->accesses)
            if (lanes->access == access)
                sum += span_of(lanes).width, count++;
    return count > 0 ? sum / count : NAN;
}

static double stretch_of(const struct scaler *scaler, uint32_t node, uint32_t access)
{
    const struct series *extent = &scaler->array_bytes[scaler->nearest->accesses.items[access].array];
    struct records nodes = node_records(scaler, node);
    struct series width = {0};
    for (size_t run = 0; run < scaler->ladder->run_count; run++)
        width.at[run] =
            nodes.in[run] ? mean_width(nodes.in[run], scaler->counterparts[run].accesses[access]) : NAN;
    trend_forecast(scaler->ladder, &width, (struct anchors){{extent}});
    double whole = series_growth(extent);
    if (width.uncertainty.miss > MOST_WIDTH_MISS)
        return width.at[0] > WIDE_SHARE * extent->at[0] ? whole : 1;
    return extent->at[0] > 0 ? fmin(fmax(series_growth(&width), fmin(1, whole)), fmax(1, whole))
                             : series_growth(&width);
}

/* The earlier entry that this one lies beside: in the lane before, or the step before. Itself if there is
 * none. */
static size_t neighbour_of(const int64_t *offsets, size_t at, int64_t element)
{
    size_t candidates[] = {at >= WINDOW_STEPS ? at - WINDOW_STEPS : at, at % WINDOW_STEPS ? at - 1 : at};
    for (size_t i = 0; i < ARRAY_LENGTH(candidates); i++)
        if (candidates[i] != at && offsets[candidates[i]] >= 0 &&
            llabs(offsets[at] - offsets[candidates[i]]) <= NEIGHBOURING_ELEMENTS * element)
            return candidates[i];
    return at;
}

/* In [0, 1), and the same for the same offset. It keeps stretched offsets from all sharing their low bits. */
static double jitter(int64_t offset)
{
    return ldexp((double)(uint32_t)XXH64(&offset, sizeof offset, 0), -32);
}

static void move_window(struct scaler *scaler, const struct move *move, struct lane_offsets *lanes)
{
    struct span span = span_of(lanes);
    double element = (double)move->element, room = move->extent_before - span.width - element;
    double lowest = span.lowest * move->stretch;
    if (move->extent_before > 0)
        lowest = room > 0 ? span.lowest / room *
                                fmax(0, move->extent_after - (span.width + element) * move->stretch)
                          : 0;
    double last = move->extent_before > 0 ? fmax(0, move->extent_after - element) : INFINITY;
    int64_t before[WINDOW_LANES * WINDOW_STEPS] = {0}, *after = lanes->offsets.items;
    for (size_t at = 0; at < lanes->offsets.count; at++) {
        before[at] = after[at];
        if (before[at] < 0)
            continue;
        size_t neighbour = neighbour_of(before, at, move->element);
        double place = lowest + ((double)before[at] - span.lowest) * move->stretch +
                       jitter(before[at]) * fmax(0, move->stretch - 1) * element;
        place = neighbour == at ? floor(place / element) * element
                                : (double)after[neighbour] + (double)(before[at] - before[neighbour]);
        after[at] = to_offset(scaler, fmin(fmax(0, place), last));
    }
}

void scale_offsets(struct scaler *scaler, uint32_t index)
{
    struct arena scratch = {0};
    double *stretches = ARENA_NEW(&scratch, double, scaler->scaled->accesses.count);
    LIST_EACH (window, scaler->scaled->nodes.items[index].windows)
        LIST_EACH (lanes, window->accesses) {
            const struct access *access = &scaler->nearest->accesses.items[lanes->access];
            const struct series *extent = &scaler->array_bytes[access->array];
            if (extent->at[0] > 0 && extent->at[0] == extent->at[TARGET])
                continue;
            if (stretches[lanes->access] == 0)
                stretches[lanes->access] = stretch_of(scaler, index, lanes->access);
            struct move move = {extent->at[0], extent->at[TARGET], stretches[lanes->access],
                                access->width ? access->width : 1};
            move_window(scaler, &move, lanes);
        }
    arena_free(&scratch);
}
