#include "profiler/baseline/trust.h"

#include "profiler/baseline/baseline.h"

#include <stdarg.h>
#include <string.h>

/* Shares of the run, or of the profile's operations. */
static const double notable_share = 0.1, fatal_share = 0.5, notable_contention = 0.2;
/* Starting and ending a process are not sampled, and are most of a very short run. */
static const double notable_seconds = 0.1;
/* Operations a second for one thread: a rate that few loops reach, and one that none does. */
static const double fast_rate = 5e10, impossible_rate = 5e11;
static const double sure_periods = 4; /* a loop that runs for so many is all but sure to be sampled */

static const char rebuild[] =
    "build both programs from the same source and definitions, with -g for every file";

struct judge {
    struct arena *arena;
    const struct measurement *measurement;
    struct profile *profile;
    bool usable;
};

__attribute__((format(printf, 3, 4))) static void warn(struct judge *judge, bool fatal, const char *format,
                                                       ...)
{
    char text[PATH_MAX + 512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    *LIST_PUSH(judge->arena, judge->profile->warnings) =
        arena_format(judge->arena, "%s: %s", fatal ? BASELINE_FAILED : BASELINE_DOUBTFUL, text);
    judge->usable = judge->usable && !fatal;
}

static void check_sampler(struct judge *judge)
{
    const struct recording *recording = &judge->measurement->recording;
    if (!recording->started)
        warn(judge, true,
             "the sampler did not start in the native program; it needs /proc, LD_PRELOAD, and a program "
             "that is "
             "not set-user-ID and finds its libraries");
    else if (recording->threads_missed)
        warn(judge, true, "the system had no timer for %u of the native program's threads; raise ulimit -i",
             recording->threads_missed);
}

static void check_source(struct judge *judge)
{
    const struct stacks *stacks = &judge->measurement->stacks;
    if (!stacks->shares_source && judge->profile->nodes.count > 1)
        warn(judge, true, "the native program has no line information for %s or the other profiled files; %s",
             judge->profile->nodes.items[1].place.file, rebuild);
    else if (stacks->newer_source)
        warn(judge, false, "%s was changed after the native program was built; build it again",
             stacks->newer_source);
}

static void check_coverage(struct judge *judge)
{
    const struct timeline *timeline = &judge->measurement->timeline;
    double lost = timeline->unsampled_seconds, doubtful = judge->measurement->attribution.doubtful_seconds;
    double share = (lost + doubtful) / timeline->total_seconds;
    if (lost + doubtful < notable_seconds || share < notable_share)
        return;
    if (lost > doubtful)
        warn(judge, share > fatal_share,
             "%.0f %% of the native run was not sampled; name the program that does the work, not one that "
             "calls exec, and keep start-up short against the rest",
             100 * share);
    else
        warn(judge, share > fatal_share,
             "%.0f %% of the native run could not be placed among the profile's loops; %s, and keep its "
             "unwind "
             "tables",
             100 * share, rebuild);
}

static bool is_too_fast(const struct measurement *measurement, const struct node_time *time)
{
    double each = time->operations / measurement->timeline.threads;
    return each / fast_rate >= sure_periods * measurement->recording.period_seconds &&
           time->seconds < each / impossible_rate;
}

/* Where lines have moved, or a file has no line information, the time of its loops goes elsewhere. A job's
 * counts do not say which loops this rank ran. */
static void check_starved_loops(struct judge *judge)
{
    if (judge->profile->ranks.count)
        return;
    const struct node_time *times = judge->measurement->attribution.nodes;
    const struct node *nodes = judge->profile->nodes.items;
    uint32_t largest = PROFILE_ROOT;
    double operations = 0;
    struct arena scratch = {0};
    bool *starved = ARENA_NEW(&scratch, bool, judge->profile->nodes.count);
    for (uint32_t i = 1; i < judge->profile->nodes.count; i++) {
        starved[i] = starved[nodes[i].parent] || is_too_fast(judge->measurement, &times[i]);
        if (!starved[i] || starved[nodes[i].parent])
            continue;
        operations += times[i].operations;
        if (largest == PROFILE_ROOT || times[i].operations > times[largest].operations)
            largest = i;
    }
    arena_free(&scratch);
    if (largest == PROFILE_ROOT || operations < notable_share * times[PROFILE_ROOT].operations)
        return;
    double share = operations / times[PROFILE_ROOT].operations;
    warn(judge, share > fatal_share,
         "loops with %.0f %% of the operations, such as %s:%u, took next to no time in the native program; "
         "unless "
         "its compiler removed them, %s",
         100 * share, basename(nodes[largest].place.file), nodes[largest].place.line, rebuild);
}

static void check_contention(struct judge *judge)
{
    const struct timeline *timeline = &judge->measurement->timeline;
    if (timeline->contention > notable_contention)
        warn(judge, false,
             "the native program's threads waited for a processor for %.0f %% of their time; use an idle "
             "machine, and no more threads than cores",
             100 * timeline->contention);
}

bool trust_judge(struct arena *arena, const struct measurement *measurement, struct profile *profile)
{
    static void (*const checks[])(struct judge *) = {check_sampler, check_source, check_coverage,
                                                     check_starved_loops, check_contention};
    struct judge judge = {arena, measurement, profile, .usable = true};
    for (size_t i = 0; i < ARRAY_LENGTH(checks) && judge.usable; i++)
        checks[i](&judge);
    return judge.usable;
}
