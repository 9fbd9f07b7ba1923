#include "profiler/baseline/timeline.h"

#include "base/integers.h"

#include <math.h>
#include <stdlib.h>

/* Who takes an instant: the spans of the first claim that has any. */
enum claim { CLAIM_WORKING, CLAIM_HELD_UP, CLAIM_MAIN, CLAIM_OTHER, CLAIM_COUNT };

/* Threads count if they had work together for this share of the time with any, and for this long. */
static const double overlap_share = 0.01, overlap_ns = 8.0 * LOG_PERIOD_NS;

/* The beginning or the end of a span of one thread's time. */
struct edge {
    uint64_t time_ns;
    uint32_t sample;
    uint8_t claim;
    bool busy, begins;
};

struct sweep {
    struct edge *edges;
    size_t edge_count;
    uint32_t spans[CLAIM_COUNT], busy; /* open at this instant */
    double given_ns[CLAIM_COUNT];      /* so far, to a span of each claim that was open from the start */
    uint64_t held_up_ns, claimed_ns;
    count_list ns_by_busy_threads;
};

static void add_span(struct sweep *sweep, struct edge edge, uint64_t begin_ns, uint64_t end_ns)
{
    if (begin_ns == end_ns)
        return;
    edge.time_ns = end_ns;
    sweep->edges[sweep->edge_count++] = edge;
    edge.time_ns = begin_ns;
    edge.begins = true;
    sweep->edges[sweep->edge_count++] = edge;
}

static bool is_busy(const struct sample *sample, enum activity activity)
{
    return !sample->blocked && activity != ACTIVITY_SPINNING;
}

static enum claim claim_of(const struct sample *sample, enum activity activity)
{
    if (!sample->blocked && activity == ACTIVITY_PROGRAM)
        return CLAIM_WORKING;
    return sample->is_main ? CLAIM_MAIN : CLAIM_OTHER;
}

/* An interval starts with the cost of the sample before. A thread that is queued cannot take its tick, so
 * the queueing comes last. */
static void add_sample(struct sweep *sweep, uint32_t index, const struct sample *sample,
                       enum activity activity)
{
    struct edge own = {
        .sample = index, .claim = claim_of(sample, activity), .busy = is_busy(sample, activity)};
    struct edge held_up = own;
    held_up.claim = CLAIM_HELD_UP;
    /* A library's own thread, such as MPI's, is not at work while it waits for a processor. */
    if (own.claim == CLAIM_OTHER && sample->queued_ns > (sample->end_ns - sample->begin_ns) / 2)
        own.busy = false;
    uint64_t begin_ns = sample->begin_ns, end_ns = sample->end_ns;
    if (!sample->blocked && own.claim != CLAIM_OTHER) {
        end_ns -= smaller(sample->queued_ns, end_ns - begin_ns);
        begin_ns += smaller(sample->overhead_ns, end_ns - begin_ns);
    }
    add_span(sweep, held_up, sample->begin_ns, begin_ns);
    add_span(sweep, own, begin_ns, end_ns);
    add_span(sweep, held_up, end_ns, sample->end_ns);
}

static int by_time(const void *a, const void *b)
{
    const struct edge *left = a, *right = b;
    return (left->time_ns > right->time_ns) - (left->time_ns < right->time_ns);
}

static void give_out(struct arena *arena, struct sweep *sweep, uint64_t length_ns)
{
    int claim = 0;
    while (claim < CLAIM_COUNT && !sweep->spans[claim])
        claim++;
    if (claim == CLAIM_COUNT || !length_ns)
        return;
    sweep->claimed_ns += length_ns;
    if (claim == CLAIM_HELD_UP)
        sweep->held_up_ns += length_ns;
    else
        sweep->given_ns[claim] += (double)length_ns / sweep->spans[claim];
    while (sweep->ns_by_busy_threads.count <= sweep->busy)
        *LIST_PUSH(arena, sweep->ns_by_busy_threads) = 0;
    sweep->ns_by_busy_threads.items[sweep->busy] += length_ns;
}

/* A span gets what its claim was given between its edges. */
static void sweep_edges(struct arena *arena, struct sweep *sweep, double *sample_ns)
{
    qsort(sweep->edges, sweep->edge_count, sizeof *sweep->edges, by_time);
    for (size_t i = 0; i < sweep->edge_count; i++) {
        const struct edge *edge = &sweep->edges[i];
        if (i)
            give_out(arena, sweep, edge->time_ns - edge[-1].time_ns);
        int step = edge->begins ? 1 : -1;
        sweep->spans[edge->claim] += step;
        sweep->busy += edge->busy ? step : 0;
        sample_ns[edge->sample] -= step * sweep->given_ns[edge->claim];
    }
}

static uint32_t count_threads(count_list ns_by_busy_threads)
{
    double any_ns = 0, together_ns = 0;
    for (size_t threads = 1; threads < ns_by_busy_threads.count; threads++)
        any_ns += (double)ns_by_busy_threads.items[threads];
    for (size_t threads = ns_by_busy_threads.count; threads-- > 2;) {
        together_ns += (double)ns_by_busy_threads.items[threads];
        if (together_ns >= fmax(overlap_share * any_ns, overlap_ns))
            return (uint32_t)threads;
    }
    return 1;
}

/* Spinning threads count: where they share a core with the one that they wait for, that is all that is seen.
 */
static double contention(const struct recording *recording, const enum activity *activities, uint32_t threads)
{
    uint64_t awake_ns = 0, queued_ns = 0;
    bool parallel = threads > 1;
    LIST_EACH (sample, recording->samples) {
        if (sample->blocked)
            continue;
        parallel = parallel || (!sample->is_main && activities[sample->stack] == ACTIVITY_SPINNING);
        awake_ns += sample->end_ns - sample->begin_ns;
        queued_ns += smaller(sample->queued_ns, sample->end_ns - sample->begin_ns);
    }
    return parallel ? (double)queued_ns / (double)awake_ns : 0;
}

/* A tick that was held back by a sleep or a long system call measures it as well as many would have. */
static uint64_t count_ticks(double given_ns, double period_seconds)
{
    return given_ns > 0 ? (uint64_t)fmax(1, 1e-9 * given_ns / period_seconds) : 0;
}

struct timeline timeline_build(struct arena *arena, const struct recording *recording,
                               const enum activity *activities)
{
    struct arena scratch = {0};
    const struct sample *samples = recording->samples.items;
    size_t count = recording->samples.count;
    struct sweep sweep = {.edges = ARENA_NEW(&scratch, struct edge, 6 * count)}; /* three spans each */
    double *sample_ns = ARENA_NEW(&scratch, double, count);
    for (uint32_t i = 0; i < count; i++)
        add_sample(&sweep, i, &samples[i], activities[samples[i].stack]);
    sweep_edges(&scratch, &sweep, sample_ns);

    struct timeline timeline = {.stack_seconds = ARENA_NEW(arena, double, recording->stacks.count),
                                .stack_samples = ARENA_NEW(arena, uint64_t, recording->stacks.count),
                                .total_seconds = 1e-9 * (double)(recording->wall_ns - sweep.held_up_ns),
                                .unsampled_seconds = 1e-9 * (double)(recording->wall_ns - sweep.claimed_ns),
                                .threads = count_threads(sweep.ns_by_busy_threads)};
    timeline.contention = contention(recording, activities, timeline.threads);
    for (size_t i = 0; i < count; i++) {
        timeline.stack_seconds[samples[i].stack] += 1e-9 * sample_ns[i];
        timeline.stack_samples[samples[i].stack] += count_ticks(sample_ns[i], recording->period_seconds);
    }
    arena_free(&scratch);
    return timeline;
}
