#include "profiler/counters/readings.h"

#include "profile/warnings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double noisy_spread = 0.1;

/* All processes saw the same machine-wide events while they were inside together. Where runs made different
 * numbers of calls, counts are scaled to those of the first. */
static long double event_count(const struct tally *first, const struct tally *run, uint32_t node,
                               uint32_t number)
{
    const struct region_tally *region = &run->regions[node];
    long double count = (long double)region->counts[number];
    uint64_t calls = first->regions[node].calls;
    if (run->events[number].scope == EVENT_OF_MACHINE && region->counted_seconds > region->seconds)
        count *= region->seconds / region->counted_seconds;
    return calls == region->calls || node == PROFILE_ROOT ? count : count * calls / region->calls;
}

bool readings_sum(const struct plan *plan, tally_list runs, size_t repeat, enum counter_kind counter,
                  uint32_t node, long double *sum)
{
    *sum = 0;
    LIST_EACH (term, plan->chosen[counter]->expanded.terms) {
        const struct planned_event *event = plan_event(plan, term->event);
        size_t index = repeat * plan->runs + event->run;
        const struct region_tally *region = index < runs.count ? &runs.items[index]->regions[node] : NULL;
        if (!region || !region->calls || region->unmatched)
            return false;
        *sum += term->weight * event_count(runs.items[0], runs.items[index], node, event->number);
    }
    return runs.items[0]->regions[node].calls > 0;
}

static int ascending(const void *a, const void *b)
{
    long double left = *(const long double *)a, right = *(const long double *)b;
    return (left > right) - (left < right);
}

struct middle middle_of(long double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    long double median = (values[(count - 1) / 2] + values[count / 2]) / 2,
                range = values[count - 1] - values[0];
    return (struct middle){median, median > 0 ? (double)(range / median) : range > 0};
}

static void store_counter(struct arena *arena, const struct plan *plan, tally_list runs,
                          enum counter_kind counter, uint32_t node, struct counted_region *region)
{
    struct arena scratch = {0};
    long double *values = ARENA_NEW(&scratch, long double, runs.count);
    size_t count = 0;
    for (size_t repeat = 0; repeat * plan->runs < runs.count; repeat++)
        count += readings_sum(plan, runs, repeat, counter, node, &values[count]);
    struct middle middle = count ? middle_of(values, count) : (struct middle){.median = -1};
    if (middle.median >= 0 && middle.median < (long double)INT64_MAX)
        *LIST_PUSH(arena, region->readings) =
            (struct counter_reading){counter, (uint64_t)roundl(middle.median), middle.spread};
    arena_free(&scratch);
}

/* One warning for each cause. */
static void warn_of_unavailable(struct arena *arena, struct profile *profile)
{
    LIST_EACH (source, profile->counting.sources) {
        const char *names = "";
        size_t count = 0;
        for (size_t i = 0; i < profile->counting.sources.count; i++) {
            const struct counter_source *other = &profile->counting.sources.items[i];
            if (strcmp(other->problem, source->problem) == 0)
                names =
                    arena_format(arena, "%s%s%s", names, count++ ? ", " : "", counter_name(other->counter));
        }
        if (*source->problem)
            profile_warn_once(arena, profile,
                              arena_format(arena, "%s %s unavailable: %s", names, count > 1 ? "are" : "is",
                                           source->problem));
    }
}

/* Only what a projection uses, in regions that take a noticeable part of the run. */
static void warn_of_noise(struct arena *arena, tally_list runs, struct profile *profile)
{
    const double noticeable_share = 0.01;
    const struct counter_reading *worst = NULL;
    const char *name = NULL;
    for (size_t i = 1; i < profile->nodes.count; i++) {
        const struct counted_region *region = &profile->nodes.items[i].region;
        bool noticeable = runs.items[0]->regions[i].seconds >= noticeable_share * runs.items[0]->seconds;
        LIST_EACH (reading, region->readings)
            if (noticeable && reading->counter != COUNTER_LOADS && reading->counter != COUNTER_STORES &&
                reading->spread > (worst ? worst->spread : noisy_spread))
                worst = reading, name = region->name;
    }
    if (worst)
        profile_warn_once(arena, profile,
                          arena_format(arena,
                                       "%s of '%s' varied by %.0f%% between the repeats; the estimates' "
                                       "ranges are wider by as much",
                                       counter_name(worst->counter), name, 100 * worst->spread));
}

void readings_store(struct arena *arena, const struct plan *plan, tally_list runs, enum counting_kind kind,
                    uint32_t first, uint32_t end, struct profile *profile)
{
    profile->counting = plan_describe(arena, plan, kind);
    profile->counting.repeats = runs.count > plan->runs ? (uint32_t)runs.count / plan->runs : 1;
    LIST_EACH (source, profile->counting.sources) {
        if (*source->problem)
            continue;
        struct refusal refusal = readings_check(arena, plan, runs, source->counter);
        if (refusal.cause)
            source->problem = arena_format(arena, "%s; %s", refusal.cause, refusal.fix);
        for (uint32_t node = first; node < end && !refusal.cause; node++)
            store_counter(arena, plan, runs, source->counter, node, &profile->nodes.items[node].region);
    }
    warn_of_unavailable(arena, profile);
    if (kind == COUNTING_REGIONS)
        warn_of_noise(arena, runs, profile);
    if (!plan->table.builtin)
        profile_warn_once(arena, profile,
                          arena_format(arena,
                                       "the events in %s replace the built-in table and its self-test, "
                                       "so they were not checked on known loops",
                                       plan->table.name));
}
