/* From the events of a plan's runs to counters, and the checks that those must pass. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_READINGS_H
#define OFFGAUGE_PROFILER_COUNTERS_READINGS_H

#include "profiler/counters/plan.h"
#include "profiler/counters/tally.h"

/* The runs so far: all of the plan's, then all of them again for each repeat. */
typedef LIST(struct tally *) tally_list;

/* The weighted sum for a node in one repeat. False if a run that it needs is missing or missed the region. */
bool readings_sum(const struct plan *plan, tally_list runs, size_t repeat, enum counter_kind counter,
                  uint32_t node, long double *sum);

/* Why what the runs gave for a chosen counter cannot be believed. The cause is NULL if it can. */
struct refusal readings_check(struct arena *arena, const struct plan *plan, tally_list runs,
                              enum counter_kind counter);

/* Fills the profile's `counting`, and the readings of its nodes from `first` up to `end`, with the medians of
 * the counters that pass. Each that is unavailable gets a warning. */
void readings_store(struct arena *arena, const struct plan *plan, tally_list runs, enum counting_kind kind,
                    uint32_t first, uint32_t end, struct profile *profile);

struct middle {
    long double median;
    double spread;
};

/* Sorts the values, of which there is at least one. */
struct middle middle_of(long double *values, size_t count);

#endif
