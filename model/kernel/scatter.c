#include "model/kernel/scatter.h"

#include "model/kernel/numbers.h"

enum { MEASURED_WINDOWS = 8 };

/* Of the lanes. Random offsets close in by chance in about one lane in ten. */
static const double BISECTING_SHARE = 0.6;
/* Lanes that touch this many times the granules that their stride would are scattered. */
static const double SCATTERED_EXCESS = 3;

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

/* Each move is shorter than the one before, allowing for rounding at the last. */
static bool closes_in(const int64_t offsets[WINDOW_STEPS])
{
    double first = fabs((double)offsets[1] - (double)offsets[0]),
           second = fabs((double)offsets[2] - (double)offsets[1]),
           third = fabs((double)offsets[3] - (double)offsets[2]);
    return third > 0 && third <= second && second < first && first <= 3 * second && second <= 3 * third;
}

static bool bisects(const struct scatter *scatter)
{
    double lanes = 0, closing = 0;
    for (size_t i = 0; i < scatter->windows.count && i < MEASURED_WINDOWS; i++) {
        const struct scatter_window *window = &scatter->windows.items[i];
        for (uint32_t lane = 0; lane < window->lanes; lane++) {
            bool full = scatter_steps(window, lane) == WINDOW_STEPS;
            lanes += full;
            closing += full && closes_in(window->offsets + (size_t)lane * WINDOW_STEPS);
        }
    }
    return closing > BISECTING_SHARE * lanes;
}

/* Without windows, the pattern still holds one of its places and one of its jumps. */
static uint64_t pattern_alignment(const struct nest_access *access)
{
    uint64_t bits = (uint64_t)access->access->pattern.base;
    for (uint32_t level = 0; level < access->levels; level++)
        bits |= access->drawn_levels >> level & 1
                    ? (uint64_t)access->access->pattern.strides.items[level].step
                    : 0;
    return lowest_bit(bits ? bits : access->width);
}

static void find_alignment(struct scatter *scatter, const struct nest_access *access)
{
    uint64_t differing = 0;
    int64_t first = -1;
    for (size_t i = 0; i < scatter->windows.count && i < MEASURED_WINDOWS; i++) {
        const struct scatter_window *window = &scatter->windows.items[i];
        for (size_t k = 0; k < (size_t)window->lanes * WINDOW_STEPS; k++) {
            first = first < 0 ? window->offsets[k] : first;
            differing |= window->offsets[k] < 0 ? 0 : (uint64_t)(window->offsets[k] ^ first);
        }
    }
    scatter->alignment = differing ? lowest_bit(differing) : pattern_alignment(access);
    scatter->phase = differing ? (uint64_t)first % scatter->alignment : 0;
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
    for (size_t i = 0; i < nest->accesses.count; i++) {
        const struct nest_access *access = &nest->accesses.items[i];
        summarise(&scatters[i], access->bytes, nest->target->dram_granule);
        find_alignment(&scatters[i], access);
        scatters[i].bisects = nest->loops.items[access->loop].node->carried[OP_LOAD] &&
                              !nest->loops.items[access->loop].threaded && bisects(&scatters[i]);
    }
    return scatters;
}

void scatter_correct_levels(struct nest *nest, const struct scatter *scatters)
{
    uint32_t lane_level = nest->first_level + nest->collapse - 1;
    LIST_EACH (access, nest->accesses) {
        const struct scatter *scatter = &scatters[access - nest->accesses.items];
        if (!scatter->windows.count || access->drawn_levels >> lane_level & 1)
            continue;
        const struct stride *strides = access->access->pattern.strides.items;
        double regular_share = fabs((double)strides[lane_level].step) / nest->target->dram_granule +
                               1.0 / scatter->windows.items[0].lanes;
        if (scatter->lane_share <= SCATTERED_EXCESS * regular_share)
            continue;
        for (uint32_t level = nest->first_level; level < access->levels; level++)
            access->drawn_levels |= (uint32_t)(level == lane_level || strides[level].step == 0) << level;
    }
}
