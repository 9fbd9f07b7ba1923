/* Tracing adds loads and stores of its own but hardly any arithmetic, so only operations are compared. */
#include "profile/cross_check.h"
#include "profile/warnings.h"
#include "profiler/counters/counters.h"
#include "profiler/counters/readings.h"

#include <math.h>

/* Gives the sum of what was read round calls of unknown effect, scaled to all calls of their sites. */
static double scale_counted_calls(struct profile *profile)
{
    double sum = 0;
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls) {
            struct library_work *work = &call->library;
            if (!work->counted_calls)
                continue;
            work->flops =
                (uint64_t)fminl((long double)work->flops * call->count / work->counted_calls, INT64_MAX);
            sum += (double)work->flops;
        }
    return sum;
}

static void forget_counted_calls(struct profile *profile)
{
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->library.counted_calls)
                call->library = (struct library_work){0};
}

/* The calls cannot have done more than the run did beyond its instrumented code. They seem to where they wait
 * for instrumented threads, or where those that were read are not typical. */
static bool calls_are_credible(const struct plan *plan, const struct cross_check *check,
                               struct profile *profile)
{
    const double margin = 1.05;
    LIST_EACH (source, profile->counting.sources)
        if (*source->problem && plan->chosen[source->counter])
            return false;
    return check->outcome != CHECK_DISAGREES &&
           scale_counted_calls(profile) <=
               margin * fmax(0, (double)check->counted_flops - (double)check->least_flops);
}

static const char *disagreement(struct arena *arena, const struct cross_check *check)
{
    return arena_format(arena,
                        "the counters disagree with the instrumented count: they read %llu floating-point "
                        "operations where it has %llu; the instrumented count is used",
                        (unsigned long long)check->counted_flops, (unsigned long long)check->most_flops);
}

void counters_cross_check(struct arena *arena, const struct plan *plan, const struct records *records,
                          struct profile *profile)
{
    struct error error;
    struct profile *regions = ARENA_NEW(arena, struct profile, 1);
    *regions = regions_start(arena);
    struct tally *tally = records_read(arena, records, regions, false, &error);
    if (!tally || !tally->processes || tally->unfinished || profile->partial) {
        profile_warn_once(arena, profile,
                          "the counters did not cover the whole run, so there is no cross-check");
        forget_counted_calls(profile);
        return;
    }
    readings_store(arena, plan, (tally_list){&tally, 1, 1}, COUNTING_CHECK, PROFILE_ROOT, PROFILE_ROOT + 1,
                   profile);
    struct cross_check check = cross_check_of(profile);
    if (check.outcome == CHECK_DISAGREES)
        profile_warn_once(arena, profile, disagreement(arena, &check));
    if (!calls_are_credible(plan, &check, profile))
        forget_counted_calls(profile);
}
