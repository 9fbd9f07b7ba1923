/* Tracing adds loads and stores of its own but hardly any arithmetic, so only operations are compared. */
#include "profile/cross_check.h"
#include "profiler/counters/counters.h"
#include "profiler/counters/readings.h"

static void fill_in_library_call(struct profile *profile, const struct cross_check *check)
{
    struct outside_call *only = NULL;
    LIST_EACH (node, profile->nodes)
        LIST_EACH (call, node->outside_calls) {
            if (call->effect != EFFECT_UNKNOWN)
                continue;
            if (only)
                return;
            only = call;
        }
    if (only && !check->calls_libm)
        only->counted_flops = check->counted_flops - check->most_flops;
}

static const char *disagreement(struct arena *arena, const struct cross_check *check)
{
    return arena_format(arena, "the counters disagree with the instrumented count: they read %llu floating-point "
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
        warn_once(arena, profile, "the counters did not cover the whole run, so there is no cross-check");
        return;
    }
    readings_store(arena, plan, (tally_list){&tally, 1, 1}, COUNTING_CHECK, PROFILE_ROOT, PROFILE_ROOT + 1, profile);
    struct cross_check check = cross_check_of(profile);
    if (check.outcome == CHECK_DISAGREES)
        warn_once(arena, profile, disagreement(arena, &check));
    if (check.outcome == CHECK_EXCESS)
        fill_in_library_call(profile, &check);
}
