/* What one run of the program counted, over all its processes. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_TALLY_H
#define OFFGAUGE_PROFILER_COUNTERS_TALLY_H

#include "base/process.h"
#include "profile/regions.h"
#include "profiler/counters/record.h"

/* The time that one process spent in a region, and between which moments. */
struct span {
    uint64_t first, last;
    double seconds;
};

struct region_tally {
    int64_t *counts; /* for each event; NULL if the run never entered the region */
    uint64_t calls, hinted_calls, iterations;
    bool unmatched, had_helpers;
    double seconds;         /* in which any thread was inside; set by records_read */
    double counted_seconds; /* the sum of the times over which each process read machine-wide events */
    double busy_seconds;    /* at most, summed over the threads whose work it counts */
    double tool_seconds, thread_seconds;
    LIST(struct span) spans;
};

struct event_tally {
    enum event_scope scope;
    bool counted, backwards;
    const char *failure;      /* NULL if there was none */
    const char *late_failure; /* one that spoils only the whole run's counts */
};

/* All runs of one program share a profile, whose nodes number the regions. */
struct tally {
    struct profile *profile;
    bool first; /* it also fills the profile's arrays */
    size_t event_count;
    struct event_tally events[RECORD_EVENTS];
    struct region_tally regions[REGION_LIMIT];
    double seconds; /* of the whole run, less the recorder's; set by records_read */
    bool stalled, marked;
    size_t processes, unfinished;
    uint32_t threads;
    uint64_t memory_bytes, started, ended, tool_nanoseconds;
};

struct tally *tally_new(struct arena *arena, struct profile *profile, size_t event_count, bool first);

/* Accepts any bytes, and says whether they were a record. Faults become the profile's warnings. */
bool tally_add(struct arena *arena, struct tally *tally, const struct record *record);

#endif
