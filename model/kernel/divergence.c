#include "model/kernel/divergence.h"

#include "model/kernel/numbers.h"

struct tally {
    const count_list *counts; /* in the window at hand; NULL where it has none */
    bool listed;
    double active, passing;
};

static double lane_count(const count_list *counts, uint32_t lane)
{
    return (double)counts->items[counts->count == 1 ? 0 : lane];
}

static double longest_lane(const count_list *counts, struct range lanes)
{
    double most = 0;
    for (uint32_t lane = lanes.first; lane < lanes.end; lane++)
        most = fmax(most, lane_count(counts, lane));
    return most;
}

/* Lanes that take a branch inside a loop a different number of times are taken to do so independently. */
static double branch_executions(const count_list *counts, struct range lanes, double iterations)
{
    double skipped = 1;
    bool uniform = true;
    for (uint32_t lane = lanes.first; lane < lanes.end; lane++) {
        skipped *= fmax(0, 1 - ratio(lane_count(counts, lane), iterations));
        uniform = uniform && lane_count(counts, lane) == lane_count(counts, lanes.first);
    }
    return uniform ? 0 : iterations * (1 - skipped);
}

static double warp_executions(const struct nest *nest, const struct tally *tallies, uint32_t index,
                              struct range lanes)
{
    const struct nest_segment *segment = &nest->segments.items[index];
    const struct nest_loop *loop = &nest->loops.items[segment->loop];
    double longest = longest_lane(tallies[index].counts, lanes);
    if (loop->threaded || loop->header == NEST_NONE || segment->segment->per_call ||
        segment->segment->has_guard)
        return longest;
    const count_list *header = tallies[loop->header].counts;
    double iterations =
        header ? longest_lane(header, lanes)
               : ratio((double)loop->node->iterations, (double)nest_lane_loop(nest)->node->iterations);
    return fmax(longest, branch_executions(tallies[index].counts, lanes, iterations));
}

static void add_warp(const struct nest *nest, struct tally *tallies, struct range lanes)
{
    for (uint32_t i = 0; i < nest->segments.count; i++) {
        if (!tallies[i].counts)
            continue;
        tallies[i].listed = true;
        tallies[i].passing += warp_executions(nest, tallies, i, lanes) * (lanes.end - lanes.first);
        for (uint32_t lane = lanes.first; lane < lanes.end; lane++)
            tallies[i].active += lane_count(tallies[i].counts, lane);
    }
}

static void add_window(const struct nest *nest, struct tally *tallies, const struct window *window)
{
    for (size_t i = 0; i < nest->segments.count; i++)
        tallies[i].counts = NULL;
    LIST_EACH (lanes, window->segments) {
        uint32_t segment = id_map_find(&nest->segment_ids, lanes->segment);
        if (segment != NEST_NONE)
            tallies[segment].counts = &lanes->counts;
    }
    uint32_t width = nest->target->warp_width;
    for (uint32_t first = 0; first < window->lanes; first += width)
        add_warp(nest, tallies,
                 (struct range){first, first + width < window->lanes ? first + width : window->lanes});
}

double *divergence_measure(struct arena *arena, const struct nest *nest)
{
    struct tally *tallies = ARENA_NEW(arena, struct tally, nest->segments.count);
    LIST_EACH (window, nest_lane_loop(nest)->node->windows)
        add_window(nest, tallies, window);
    double *divergence = ARENA_NEW(arena, double, nest->segments.count), width = nest->target->warp_width;
    for (size_t i = 0; i < nest->segments.count; i++) {
        /* What is so rare that no window caught it has a warp to itself. */
        bool rare =
            tallies[i].listed && tallies[i].active == 0 && !nest->segments.items[i].segment->has_guard;
        divergence[i] = rare ? width : clamp(ratio(tallies[i].passing, tallies[i].active), 1, width);
    }
    return divergence;
}
