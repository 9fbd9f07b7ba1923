/* CPU time. Each loop keeps the rate of its own work that the nearest timed run had. A trend in that rate is
 * not followed, since it comes from caches, and ends where they do. */
#include "profile/scale/scaler.h"
#include "profile/scale/trend.h"
#include "profile/summary.h"

#include <stdlib.h>

/* A loop that no sample met took less than about this many sampling periods. */
static const double UNSAMPLED_PERIODS = 1;
/* Time in code that was not traced follows its own trend if it is this long, and the trend this good. */
static const double SHORTEST_TREND_SECONDS = 0.01, MOST_TIME_MISS = 0.25;
/* A CPU's last-level cache, roughly, and the share of the time in loops that leave it which is worth a
 * warning. */
static const double CACHE_BYTES = 32 << 20, NOTABLE_SHARE = 0.25;

/* Without a baseline, a time this short is noisy, and is replaced if its rate is this far from the median. */
static const double NOISY_SECONDS = 0.1, OUTLYING_FACTOR = 2;
enum { FEWEST_RATES = 3 };

static double library_seconds(const struct node *node)
{
    double seconds = 0;
    LIST_EACH (call, node->outside_calls)
        seconds += call->library.seconds;
    return seconds;
}

static double own_seconds(const struct profile *profile, const struct node *node)
{
    double seconds = node->cpu_seconds;
    LIST_EACH (child, node->children)
        seconds -= profile->nodes.items[*child].cpu_seconds;
    return fmax(0, seconds);
}

/* The nearest with the best kind of times. */
static size_t timed_run(const struct ladder *ladder)
{
    static const enum cpu_source preferred[] = {CPU_BASELINE, CPU_UNTRACED};
    for (size_t i = 0; i < ARRAY_LENGTH(preferred); i++)
        for (size_t run = 0; run < ladder->run_count; run++)
            if (ladder->runs[run].profile->cpu.source == preferred[i])
                return run;
    return 0;
}

struct timing {
    struct scaler *scaler;
    size_t run;
    const struct profile *timed;
    const double *work_before, *work_after; /* by the nodes of `timed`, and of the scaled profile */
    double usual_rate;                      /* seconds for a unit of work */
    const double *work[RUN_LIMIT];          /* by each run's own nodes */
};

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The clock in a profiled run sees few iterations, and waits for a processor too. Scaling would multiply
 * that. */
static double steadied(const struct timing *timing, uint32_t index, double seconds, double work)
{
    const struct scaler *scaler = timing->scaler;
    if (timing->timed->cpu.source != CPU_UNTRACED || seconds > NOISY_SECONDS || index == PROFILE_ROOT)
        return seconds;
    double rates[RUN_LIMIT];
    size_t count = 0;
    for (size_t run = 0; run < scaler->ladder->run_count; run++) {
        const struct profile *profile = scaler->ladder->runs[run].profile;
        uint32_t node = scaler->counterparts[run].nodes[index];
        if (node != NO_RECORD && profile->cpu.source == CPU_UNTRACED &&
            profile->nodes.items[node].cpu_samples && timing->work[run][node] > 0)
            rates[count++] = own_seconds(profile, &profile->nodes.items[node]) / timing->work[run][node];
    }
    if (count < FEWEST_RATES)
        return seconds;
    qsort(rates, count, sizeof *rates, ascending);
    double usual = rates[count / 2] * work;
    return usual > 0 && seconds > 0 && fmax(seconds / usual, usual / seconds) > OUTLYING_FACTOR ? usual
                                                                                                : seconds;
}

/* qsort or fread can take ever longer in as many calls, which only the clock shows. 0 if it does not. */
static double hidden_growth(const struct timing *timing, uint32_t index)
{
    const struct ladder *ladder = timing->scaler->ladder;
    struct records nodes = node_records(timing->scaler, index);
    struct series seconds = {0};
    for (size_t run = 0; run < ladder->run_count; run++) {
        const struct profile *profile = ladder->runs[run].profile;
        double own = nodes.in[run] ? own_seconds(profile, nodes.in[run]) : 0;
        seconds.at[run] = profile->cpu.source == timing->timed->cpu.source && own > 0 ? own : NAN;
    }
    if (!(seconds.at[timing->run] > SHORTEST_TREND_SECONDS))
        return 0;
    trend_forecast(ladder, &seconds, (struct anchors){0});
    bool clear = seconds.uncertainty.miss < MOST_TIME_MISS && seconds.uncertainty.spread < MOST_TIME_MISS;
    return clear ? seconds.at[TARGET] / seconds.at[timing->run] : 0;
}

static bool calls_unknown_code(const struct node *node)
{
    LIST_EACH (call, node->outside_calls)
        if (call->effect == EFFECT_UNKNOWN || call->effect == EFFECT_IO)
            return true;
    return false;
}

static double scaled_own_seconds(const struct timing *timing, uint32_t index)
{
    struct node *node = &timing->scaler->scaled->nodes.items[index];
    uint32_t found = timing->scaler->counterparts[timing->run].nodes[index];
    if (found == NO_RECORD) {
        node->cpu_samples = 0;
        return timing->usual_rate * timing->work_after[index];
    }
    const struct node *before = &timing->timed->nodes.items[found];
    double own = own_seconds(timing->timed, before), library = fmin(own, library_seconds(before));
    double factor = growth(timing->work_after[index], timing->work_before[found]);
    if (own == 0 && timing->timed->cpu.source == CPU_BASELINE && factor > 1)
        own = fmin(timing->usual_rate * timing->work_before[found],
                   UNSAMPLED_PERIODS * timing->timed->cpu.sample_seconds) *
              (1 - 1 / factor);
    if (!node->outside_calls.count && factor > OUTLYING_FACTOR)
        own = steadied(timing, index, own, timing->work_before[found]);
    if (calls_unknown_code(node) && library == 0 && factor >= 1)
        factor = fmax(factor, hidden_growth(timing, index));
    node->cpu_samples = before->cpu_samples;
    node->outside_seconds =
        library_seconds(node) + fmax(0, before->outside_seconds - library_seconds(before)) * factor;
    return (own - library) * factor + library * growth(library_seconds(node), library_seconds(before));
}

static double total(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

static double data_bytes(const struct profile *profile)
{
    double largest = 0;
    LIST_EACH (node, profile->nodes)
        largest = fmax(largest, fmax((double)node->footprint_read, (double)node->footprint_written));
    return largest;
}

static void warn_of_caches(const struct timing *timing)
{
    struct profile *scaled = timing->scaler->scaled;
    double before = data_bytes(timing->timed), after = data_bytes(scaled);
    if (before < CACHE_BYTES && after > CACHE_BYTES && before < NOTABLE_SHARE * after)
        *LIST_PUSH(timing->scaler->arena, scaled->warnings) = arena_format(
            timing->scaler->arena,
            "CPU times come from a run with %.3g MB of data, which may fit in the CPU's cache, while this "
            "size has %.0f MB. They may be too low, both for the loops that move and for all that stays on "
            "the "
            "CPU, so speed-ups may err either way. Add a run with more than %.0f MB.",
            before / 1e6, after / 1e6, CACHE_BYTES / 1e6);
}

static void warn_of_noise(const struct timing *timing)
{
    struct scaler *scaler = timing->scaler;
    double seconds = timing->timed->nodes.items->cpu_seconds;
    if (timing->timed->cpu.source == CPU_UNTRACED && seconds < NOISY_SECONDS &&
        scaler->scaled->nodes.items->cpu_seconds > OUTLYING_FACTOR * seconds)
        *LIST_PUSH(scaler->arena, scaler->scaled->warnings) =
            arena_format(scaler->arena,
                         "CPU times are extrapolated from only %.2g s of a profiled run, so they and the "
                         "speed-ups can be several "
                         "times off. Add a run of a second or more, with --baseline.",
                         seconds);
}

static void scale_ranks(struct scaler *scaler, const struct profile *timed)
{
    const struct profile *before = scaler->nearest;
    struct profile *after = scaler->scaled;
    struct work was = profile_work(scaler->scratch, before)[PROFILE_ROOT];
    struct work is = profile_work(scaler->scratch, after)[PROFILE_ROOT];
    struct library_work sent = profile_library_work(before, EFFECT_MPI),
                        sends = profile_library_work(after, EFFECT_MPI);
    double flops = growth((double)(is.fp64_flops + is.fp32_flops), (double)(was.fp64_flops + was.fp32_flops));
    double seconds = growth(after->nodes.items->cpu_seconds, timed->nodes.items->cpu_seconds);
    for (size_t i = 0; i < after->ranks.count; i++) {
        struct rank *rank = &after->ranks.items[i];
        rank->flops = to_count(scaler, (double)rank->flops * flops);
        rank->bytes_sent = to_count(scaler, (double)rank->bytes_sent *
                                                growth((double)sends.bytes_sent, (double)sent.bytes_sent));
        rank->mpi_seconds *= growth(sends.seconds, sent.seconds);
        rank->cpu_seconds = timed->ranks.items[i].cpu_seconds * seconds;
    }
}

/* A loop that was never timed has a guess for its time. Where that grows into most of another's, so has that.
 */
static void sum_over_tree(struct arena *arena, struct profile *scaled)
{
    double *guessed = ARENA_NEW(arena, double, scaled->nodes.count);
    for (size_t i = scaled->nodes.count; i-- > 0;) {
        struct node *node = &scaled->nodes.items[i];
        if (!node->cpu_samples)
            guessed[i] = node->cpu_seconds;
        if (2 * guessed[i] > node->cpu_seconds)
            node->cpu_samples = 0;
        if (i != PROFILE_ROOT) {
            scaled->nodes.items[node->parent].cpu_seconds += node->cpu_seconds;
            guessed[node->parent] += guessed[i];
        }
    }
}

void scale_times(struct scaler *scaler)
{
    struct profile *scaled = scaler->scaled;
    size_t run = timed_run(scaler->ladder);
    const struct profile *timed = scaler->ladder->runs[run].profile;
    struct timing timing = {
        scaler, run, timed, own_work(scaler->scratch, timed), own_work(scaler->scratch, scaled), 0, {0}};
    for (size_t i = 0; i < scaler->ladder->run_count; i++)
        timing.work[i] = own_work(scaler->scratch, scaler->ladder->runs[i].profile);
    timing.usual_rate =
        timed->nodes.items->cpu_seconds / fmax(1, total(timing.work_before, timed->nodes.count));
    for (uint32_t i = 0; i < scaled->nodes.count; i++)
        scaled->nodes.items[i].cpu_seconds = scaled_own_seconds(&timing, i);
    sum_over_tree(scaler->scratch, scaled);
    scaled->cpu = timed->cpu;
    scaled->cpu.model = arena_string(scaler->arena, timed->cpu.model);
    scaled->cpu.program = arena_string(scaler->arena, timed->cpu.program);
    scale_ranks(scaler, timed);
    if (timed->cpu.source == CPU_UNKNOWN)
        return;
    if (scaled->nodes.items[PROFILE_ROOT].cpu_samples || !timed->nodes.items[PROFILE_ROOT].cpu_samples) {
        warn_of_noise(&timing);
        warn_of_caches(&timing);
        return;
    }
    scaled->cpu.source = CPU_UNKNOWN;
    *LIST_PUSH(scaler->arena, scaled->warnings) = "CPU times are unknown: most of the time at this size is "
                                                  "in loops that no run timed. Add a longer run, "
                                                  "with --baseline.";
}
