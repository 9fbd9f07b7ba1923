/* How neighbouring iterations differ in what they run. offsets.c has where they go in memory. */
#include "profile/scale/offsets.h"

/* Of a segment's executions for each call of the loop, directly inside the window's, that holds it. */
static double lane_growth(const struct scaler *scaler, uint32_t node, uint32_t segment)
{
    const struct profile *before = scaler->nearest;
    uint32_t holder = before->segments.items[segment].node;
    if (holder == node)
        return 1;
    holder = ancestor_at(before, holder, before->nodes.items[node].depth + 1);
    return growth(series_growth(&scaler->segment_counts[segment]),
                  series_growth(&scaler->loops[holder].calls));
}

static bool is_monotone(const count_list *counts)
{
    bool rises = false, falls = false;
    for (size_t lane = 1; lane < counts->count; lane++) {
        rises = rises || counts->items[lane] > counts->items[lane - 1];
        falls = falls || counts->items[lane] < counts->items[lane - 1];
    }
    return !rises || !falls;
}

/* For each segment, whether it goes up and down within a window, as data and `i % 4` do. */
static bool *find_rough_segments(struct arena *arena, const struct scaler *scaler, const struct node *node)
{
    bool *rough = ARENA_NEW(arena, bool, scaler->scaled->segments.count);
    LIST_EACH (window, node->windows)
        LIST_EACH (lanes, window->segments)
            rough[lanes->segment] = rough[lanes->segment] || !is_monotone(&lanes->counts);
    return rough;
}

static bool has_slope(const struct window *window, const bool *rough)
{
    LIST_EACH (lanes, window->segments)
        if (!rough[lanes->segment] && lanes->counts.count > 1)
            return true;
    return false;
}

/* An edge or a slope, as from `if (j > k)` or a triangle, is spread over more warps in a longer loop. So only
 * that share of the windows keep theirs. */
static void flatten_slopes(const struct scaler *scaler, uint32_t index)
{
    struct arena scratch = {0};
    struct node *node = &scaler->scaled->nodes.items[index];
    const bool *rough = find_rough_segments(&scratch, scaler, node);
    double share = 1 / fmax(1, trips_growth(scaler, index)), owed = 0.5;
    LIST_EACH (window, node->windows) {
        if (!has_slope(window, rough))
            continue;
        owed += share;
        if (owed >= 1) {
            owed -= 1;
            continue;
        }
        LIST_EACH (lanes, window->segments)
            if (!rough[lanes->segment]) {
                lanes->counts.items[0] = lanes->counts.items[lanes->counts.count / 2];
                lanes->counts.count = 1;
            }
    }
    arena_free(&scratch);
}

static void shorten(struct window *window, uint32_t lanes)
{
    window->lanes = lanes;
    LIST_EACH (segment, window->segments)
        segment->counts.count = segment->counts.count > 1 ? lanes : 1;
    LIST_EACH (access, window->accesses)
        access->offsets.count = (size_t)lanes * WINDOW_STEPS;
}

static void scale_window(struct scaler *scaler, uint32_t node, struct window *window)
{
    LIST_EACH (lanes, window->segments) {
        double factor = lane_growth(scaler, node, lanes->segment);
        LIST_EACH (count, lanes->counts)
            *count = *count ? to_count(scaler, fmax(1, (double)*count * factor)) : 0;
    }
    for (uint32_t level = 0; level < window->index.count; level++) {
        double factor =
            series_growth(&scaler->loops[ancestor_at(scaler->nearest, node, level + 1)].most_trips);
        uint64_t index = to_count(scaler, floor((double)window->index.items[level] * factor));
        window->index.items[level] = level + 1 < window->index.count ? index : index - index % WINDOW_LANES;
    }
    uint64_t trips = scaler->scaled->nodes.items[node].most_trips;
    if (trips < window->lanes)
        shorten(window, (uint32_t)trips);
}

void scale_windows(struct scaler *scaler)
{
    for (uint32_t i = 1; i < scaler->scaled->nodes.count; i++) {
        struct node *node = &scaler->scaled->nodes.items[i];
        if (!node->most_trips)
            node->windows.count = 0;
        if (!node->windows.count)
            continue;
        flatten_slopes(scaler, i);
        scale_offsets(scaler, i);
        LIST_EACH (window, node->windows)
            scale_window(scaler, i, window);
    }
}
