#include "model/kernel/scatter.h"

#include "model/kernel/numbers.h"

enum { MEASURED_WINDOWS = 8 };

uint32_t scatter_steps(const struct scatter_window *window, uint32_t lane)
{
    uint32_t steps = 0;
    while (steps < WINDOW_STEPS && window->offsets[lane * WINDOW_STEPS + steps] >= 0)
        steps++;
    return steps;
}

static void add_window(struct arena *arena, struct scatter *scatter, struct scatter_window window)
{
    for (uint32_t lane = 0; lane < window.lanes; lane++)
        if (scatter_steps(&window, lane) > 0) {
            *LIST_PUSH(arena, scatter->windows) = window;
            return;
        }
}

static double window_spread(const struct scatter_window *window)
{
    double least = INFINITY, most = 0;
    for (uint32_t i = 0; i < window->lanes * WINDOW_STEPS; i++)
        if (window->offsets[i] >= 0) {
            least = fmin(least, (double)window->offsets[i]);
            most = fmax(most, (double)window->offsets[i]);
        }
    return most - least;
}

struct distinct_counts {
    double lanes, offsets, granules;
};

/* Over each lane's oldest offset. */
static void count_distinct(const struct scatter_window *window, uint32_t granule,
                           struct distinct_counts *counts)
{
    for (size_t lane = 0; lane < window->lanes; lane++) {
        int64_t offset = window->offsets[lane * WINDOW_STEPS];
        bool new_offset = offset >= 0, new_granule = offset >= 0;
        for (size_t earlier = lane; earlier-- > 0 && new_offset;) {
            int64_t other = window->offsets[earlier * WINDOW_STEPS];
            new_offset = other != offset;
            new_granule = new_granule && ((uint64_t)other ^ (uint64_t)offset) >= granule;
        }
        counts->lanes += offset >= 0;
        counts->offsets += new_offset;
        counts->granules += new_granule;
    }
}

static void summarise(struct scatter *scatter, double bytes, uint32_t granule)
{
    size_t count = scatter->windows.count, used = count < MEASURED_WINDOWS ? count : MEASURED_WINDOWS;
    struct distinct_counts counts = {0};
    scatter->spread = used ? bytes : INFINITY;
    for (size_t i = 0; i < used; i++) {
        const struct scatter_window *window = &scatter->windows.items[i * count / used];
        scatter->spread += window_spread(window) / (double)used;
        count_distinct(window, granule, &counts);
    }
    scatter->lane_share = used ? ratio(counts.granules, counts.lanes) : 1;
    scatter->inflation = fmax(1, (used ? ratio(counts.granules, counts.offsets) : 1) * granule / bytes);
}

struct scatter *scatter_measure(struct arena *arena, const struct nest *nest)
{
    struct scatter *scatters = ARENA_NEW(arena, struct scatter, nest->accesses.count);
    LIST_EACH (window, nest_lane_loop(nest)->node->windows)
        LIST_EACH (lanes, window->accesses) {
            uint32_t access = id_map_find(&nest->access_ids, lanes->access);
            if (access != NEST_NONE && nest->accesses.items[access].irregular)
                add_window(arena, &scatters[access],
                           (struct scatter_window){lanes->offsets.items, window->lanes});
        }
    for (size_t i = 0; i < nest->accesses.count; i++)
        summarise(&scatters[i], nest->accesses.items[i].bytes, nest->target->dram_granule);
    return scatters;
}
