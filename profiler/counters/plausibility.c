/* The checks that a counter's readings must pass. */
#include "profile/warnings.h"
#include "profiler/counters/memory_rate.h"
#include "profiler/counters/readings.h"

#include <math.h>

/* No core does this many operations or moves this many bytes in a second. */
static const double core_ceiling = 1e12;
/* Traffic may be this many times what one thread was measured to read: write-backs add to it. */
static const double memory_margin = 2;
/* Every machine has this much, so below it nothing needs measuring. */
static const double modest_bytes_per_second = 2e9;
/* Counts arrive late, from prefetchers or in batches, so a rate is taken over at least this long. */
static const double shortest_window = 0.01;

static const char other_events[] = "give other events with --events";

static struct refusal check_event(struct arena *arena, const struct plan *plan, const struct tally *run,
                                  const struct planned_event *event)
{
    const struct event_tally *state = &run->events[event->number];
    bool whole_run = plan->limits.only_flops || !run->marked;
    const char *failure = whole_run && !state->failure ? state->late_failure : state->failure;
    if (failure)
        return (struct refusal){arena_format(arena, "%s %s", event->name, failure),
                                "the program must not close the counters' descriptors, or use PAPI itself"};
    if (!state->counted)
        return (struct refusal){arena_format(arena, "the program never registered %s", event->name),
                                "check its spelling, and that the program is linked with -lsde"};
    if (state->backwards)
        return (struct refusal){arena_format(arena, "%s ran backwards", event->name), other_events};
    if (run->stalled && state->scope == EVENT_OF_THREAD)
        return (struct refusal){"the counters ran for only part of the program",
                                "on hybrid cores, keep its threads on the performance cores"};
    return (struct refusal){0};
}

static struct refusal check_events(struct arena *arena, const struct plan *plan, tally_list runs,
                                   const struct formula *formula)
{
    bool moved = plan->table.builtin;
    LIST_EACH (term, formula->terms) {
        const struct planned_event *event = plan_event(plan, term->event);
        if (event->run >= runs.count)
            return (struct refusal){"the run that would have counted it did not take place or failed",
                                    "the program must be able to run again on the same input"};
        for (size_t i = event->run; i < runs.count; i += plan->runs) {
            struct refusal refusal = check_event(arena, plan, runs.items[i], event);
            if (refusal.cause)
                return refusal;
            moved |= event_is_software(event->name);
            for (size_t node = 0; node < REGION_LIMIT; node++)
                moved |=
                    runs.items[i]->regions[node].counts && runs.items[i]->regions[node].counts[event->number];
        }
    }
    if (moved)
        return (struct refusal){0};
    return (struct refusal){"its events read 0 all through the run, as dead counters do",
                            "check them on a loop with a known count"};
}

struct fastest {
    double rate; /* for each busy thread */
    bool negative;
    const char *region;
};

static struct fastest fastest_region(const struct plan *plan, tally_list runs, enum counter_kind counter)
{
    const struct profile *profile = runs.items[0]->profile;
    struct fastest fastest = {.region = WHOLE_RUN_REGION};
    for (uint32_t node = profile->nodes.count > 1; node < profile->nodes.count; node++) {
        for (size_t repeat = 0; repeat * plan->runs < runs.count; repeat++) {
            long double sum = 0;
            double seconds = shortest_window;
            if (!readings_sum(plan, runs, repeat, counter, node, &sum))
                continue;
            for (size_t i = repeat * plan->runs; i < runs.count && i < (repeat + 1) * plan->runs; i++)
                seconds = fmax(seconds, runs.items[i]->regions[node].busy_seconds);
            if (!fastest.negative && (sum < 0 || sum / seconds > fastest.rate))
                fastest = (struct fastest){(double)(sum / seconds), sum < 0,
                                           node ? profile->nodes.items[node].region.name : WHOLE_RUN_REGION};
        }
    }
    return fastest;
}

static bool all_software(const struct formula *formula)
{
    LIST_EACH (term, formula->terms)
        if (!event_is_software(term->event))
            return false;
    return true;
}

/* NULL if the machine's memory could have delivered it. */
static const char *beyond_memory(struct arena *arena, struct fastest fastest)
{
    const double giga = 1e9;
    double measured = fastest.rate > modest_bytes_per_second ? memory_read_rate() : INFINITY;
    if (fastest.rate <= memory_margin * measured)
        return NULL;
    return arena_format(
        arena,
        "in '%s' it gives %.1f GB/s for each thread, but one thread here was measured to read "
        "at most %.1f GB/s from memory",
        fastest.region, fastest.rate / giga, measured / giga);
}

/* A program's own events may count traffic that its caches served, so for them that is only a warning. */
struct refusal readings_check(struct arena *arena, const struct plan *plan, tally_list runs,
                              enum counter_kind counter)
{
    const struct formula *formula = &plan->chosen[counter]->expanded;
    struct refusal refusal = check_events(arena, plan, runs, formula);
    if (refusal.cause)
        return refusal;
    struct fastest fastest = fastest_region(plan, runs, counter);
    if (fastest.negative || fastest.rate > core_ceiling)
        return (struct refusal){arena_format(arena,
                                             "in '%s' it gives %.2g a second for each thread, which is "
                                             "physically impossible",
                                             fastest.region, fastest.rate),
                                "check the events and their weights"};
    const char *excess = counter == COUNTER_DRAM_BYTES ? beyond_memory(arena, fastest) : NULL;
    if (excess && !all_software(formula))
        return (struct refusal){arena_format(arena, "it is physically impossible: %s", excess),
                                "run on an idle machine, or give other events with --events"};
    if (excess)
        profile_warn_once(arena, runs.items[0]->profile,
                          arena_format(arena, "dram_bytes is more than memory can deliver: %s", excess));
    return refusal;
}
