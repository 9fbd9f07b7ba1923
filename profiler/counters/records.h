/* Running a program under the recorder, and reading the records that it leaves. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_RECORDS_H
#define OFFGAUGE_PROFILER_COUNTERS_RECORDS_H

#include "profiler/counters/plan.h"
#include "profiler/counters/tally.h"

struct records {
    const char *folder; /* temporary */
    word_list events;
    word_list environment; /* for the program, as in a process_request */
};

/* For one run of the plan. Whatever this returns, remove the folder afterwards. */
bool records_open(struct arena *arena, const struct plan *plan, uint32_t run, struct records *records,
                  struct error *error);

/* Once the program has ended. With `first`, the profile also gets the declared arrays. NULL on failure. */
struct tally *records_read(struct arena *arena, const struct records *records, struct profile *profile,
                           bool first, struct error *error);

/* All of that round one run of `request`. */
struct tally *records_make(struct arena *arena, const struct plan *plan, uint32_t run,
                           struct process_request request, struct profile *profile, bool first,
                           struct process_outcome *outcome, struct error *error);

#endif
