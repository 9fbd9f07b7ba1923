#include "profiler/runtime/windows.h"

#include "profiler/runtime/budget.h"
#include "profiler/runtime/samples.h"

/* In pieces or in probes. */
enum { LARGEST_WINDOWED_NEST = 1 << 12 };
/* After these, a budgeted run gives up a window whose lanes show no sign of differing. */
enum { LANES_ON_TRIAL = 4 };

struct piece_lanes {
    uint64_t counts[WINDOW_LANES];
};

struct probe_lanes {
    uint64_t traced_before;
    int64_t offsets[WINDOW_LANES][WINDOW_STEPS];
};

/* The window that a level is filling. Its lists follow the loop's pieces and probes. */
struct window_draft {
    uint32_t lanes;
    count_list before_iteration;
    LIST(struct piece_lanes) pieces;
    LIST(struct probe_lanes) probes;
};

static bool wants_windows(const struct loop *loop)
{
    return !known_sequential(loop) && loop->pieces.count <= LARGEST_WINDOWED_NEST &&
           loop->probes.count <= LARGEST_WINDOWED_NEST;
}

static bool lanes_may_differ(const struct loop *loop)
{
    return loop->irregular || loop->ragged || loop->branches;
}

static void keep_counts(struct arena *arena, struct window *window, uint32_t segment, const uint64_t *counts)
{
    size_t count = memcmp(counts, counts + 1, (window->lanes - 1) * sizeof *counts) == 0 ? 1 : window->lanes;
    if (count > 1 || counts[0])
        *LIST_PUSH(arena, window->segments) =
            (struct lane_counts){segment, {arena_copy(arena, counts, count, sizeof *counts), count, count}};
}

static void keep_offsets(struct arena *arena, struct window *window, uint32_t access,
                         const struct probe_lanes *lanes)
{
    size_t count = (size_t)window->lanes * WINDOW_STEPS;
    for (uint32_t lane = 0; lane < window->lanes; lane++) {
        if (lanes->offsets[lane][0] >= 0) {
            *LIST_PUSH(arena, window->accesses) = (struct lane_offsets){
                access, {arena_copy(arena, lanes->offsets, count, sizeof(int64_t)), count, count}};
            return;
        }
    }
}

static void close_window(struct level *level)
{
    const struct loop *loop = level->loop;
    const struct window_draft *draft = level->draft;
    struct stratum *place = level->window;
    struct window *window = place->item;
    level->window = NULL;
    window->lanes = draft->lanes;
    if (!window->lanes) {
        arena_free(&place->arena);
        place->item = NULL;
        return;
    }
    for (size_t i = 0; i < draft->pieces.count; i++)
        keep_counts(&place->arena, window, loop->pieces.items[i]->id, draft->pieces.items[i].counts);
    for (size_t i = 0; i < draft->probes.count; i++)
        if (!fit_regular(&loop->probes.items[i]->fit, loop->depth - 1))
            keep_offsets(&place->arena, window, loop->probes.items[i]->id, &draft->probes.items[i]);
}

static void open_window(struct thread *thread, struct level *level)
{
    struct stratum *place = strata_step(&thread->arena, &level->loop->windows);
    if (!place || !wants_windows(level->loop) || !budget_allows_samples(thread, level))
        return;
    if (!thread->exhaustive && !lanes_may_differ(level->loop) && level->loop->windows.passed > 1)
        return;
    level->window = place;
    struct window *window = place->item = ARENA_NEW(&place->arena, struct window, 1);
    for (uint32_t l = 0; l < thread->now.depth; l++)
        *LIST_PUSH(&place->arena, window->index) = thread->now.index[l];
    if (!level->draft)
        level->draft = ARENA_NEW(&thread->arena, struct window_draft, 1);
    level->draft->lanes = 0;
    level->draft->pieces.count = level->draft->probes.count = 0;
}

/* A probe that first ran in this iteration had not been traced before it. */
static void add_probes(struct thread *thread, struct level *level, bool at_start)
{
    struct window_draft *draft = level->draft;
    while (draft->probes.count < level->loop->probes.count) {
        const struct probe *probe = level->loop->probes.items[draft->probes.count];
        struct probe_lanes *lanes = LIST_PUSH(&thread->arena, draft->probes);
        memset(lanes->offsets, -1, sizeof lanes->offsets);
        lanes->traced_before = at_start ? probe->traced : 0;
    }
}

void windows_begin_iteration(struct thread *thread, struct level *level)
{
    if (thread->now.index[thread->now.depth - 1] % WINDOW_LANES == 0)
        open_window(thread, level);
    if (!level->window)
        return;
    level->in_sample = true;
    snapshot_take(thread, level->loop, &level->draft->before_iteration);
    add_probes(thread, level, true);
}

static void record_offsets(const struct probe *probe, struct probe_lanes *lanes, uint32_t lane)
{
    uint64_t runs = probe->traced - lanes->traced_before, kept = runs < WINDOW_STEPS ? runs : WINDOW_STEPS;
    for (uint64_t step = 0; step < kept; step++)
        lanes->offsets[lane][step] = probe->recent[(probe->traced - kept + step) % WINDOW_STEPS];
    lanes->traced_before = probe->traced;
}

void windows_end_iteration(struct thread *thread, struct level *level)
{
    const struct loop *loop = level->loop;
    struct window_draft *draft = level->draft;
    if (!wants_windows(loop) ||
        (draft->lanes >= LANES_ON_TRIAL && !thread->exhaustive && !lanes_may_differ(loop))) {
        draft->lanes = 0;
        close_window(level);
        return;
    }
    while (draft->pieces.count < loop->pieces.count)
        (void)LIST_PUSH(&thread->arena, draft->pieces);
    for (size_t i = 0; i < loop->pieces.count; i++)
        draft->pieces.items[i].counts[draft->lanes] = count_since(loop, &draft->before_iteration, i);
    add_probes(thread, level, false);
    for (size_t i = 0; i < loop->probes.count; i++)
        record_offsets(loop->probes.items[i], &draft->probes.items[i], draft->lanes);
    if (++draft->lanes == WINDOW_LANES)
        close_window(level);
}

static uint64_t groups_before(uint64_t index)
{
    return (index + WINDOW_LANES - 1) / WINDOW_LANES;
}

uint64_t windows_distance(const struct loop *loop, uint64_t index)
{
    if (!lanes_may_differ(loop) || !wants_windows(loop))
        return UINT64_MAX;
    return (groups_before(index) + loop->windows.next - loop->windows.passed) * WINDOW_LANES - index;
}

void windows_skip(struct loop *loop, uint64_t from, uint64_t to)
{
    if (to > from)
        strata_skip(&loop->windows, groups_before(to) - groups_before(from));
}

void windows_end_call(struct level *level)
{
    if (level->window)
        close_window(level);
}

static bool differs_between_lanes(const struct loop *loop, uint32_t segment)
{
    for (size_t i = 0; i < STRATA; i++) {
        const struct window *window = loop->windows.slots[i].item;
        if (window)
            LIST_EACH (lanes, window->segments)
                if (lanes->segment == segment && lanes->counts.count > 1)
                    return true;
    }
    return false;
}

static struct window copy_window(struct arena *arena, const struct thread *thread, const struct loop *loop,
                                 const struct window *window, const index_list *differing)
{
    struct window copy = {.index = window->index, .lanes = window->lanes};
    const struct lane_counts *next = window->segments.items,
                             *end = next ? next + window->segments.count : NULL;
    LIST_EACH (segment, *differing) {
        while (next != end && next->segment < *segment)
            next++;
        *LIST_PUSH(arena, copy.segments) =
            next != end && next->segment == *segment
                ? *next
                : (struct lane_counts){*segment, {ARENA_NEW(arena, uint64_t, 1), 1, 1}};
    }
    LIST_EACH (lanes, window->accesses)
        if (!fit_regular(&thread->probes.items[lanes->access]->fit, loop->depth - 1))
            *LIST_PUSH(arena, copy.accesses) = *lanes;
    return copy;
}

void windows_export(struct arena *arena, const struct thread *thread, const struct loop *loop,
                    struct node *node)
{
    if (!loop->windows.slots || !wants_windows(loop))
        return;
    index_list differing = {0};
    LIST_EACH (piece, loop->pieces)
        if (*(*piece)->count && differs_between_lanes(loop, (*piece)->id))
            *LIST_PUSH(arena, differing) = (*piece)->id;
    for (size_t i = 0; i < STRATA; i++) {
        const struct window *window = loop->windows.slots[i].item;
        struct window copy =
            window ? copy_window(arena, thread, loop, window, &differing) : (struct window){0};
        if (copy.segments.count || copy.accesses.count)
            *LIST_PUSH(arena, node->windows) = copy;
    }
}
