/* Shares a run's wall-clock time among the samples of all its threads, so that no instant counts twice. */
#ifndef OFFGAUGE_PROFILER_BASELINE_TIMELINE_H
#define OFFGAUGE_PROFILER_BASELINE_TIMELINE_H

#include "profiler/baseline/recording.h"

/* What a stack shows a thread to be doing, unless it is blocked. */
enum activity {
    ACTIVITY_PROGRAM,  /* the profiled source, or something that it called */
    ACTIVITY_SPINNING, /* waiting in the OpenMP runtime */
    ACTIVITY_FOREIGN,  /* none of the profiled source is on the stack, as in a library's own threads */
};

struct timeline {
    double *stack_seconds;   /* for each stack, the time that it was given */
    uint64_t *stack_samples; /* and by how many samples */
    double total_seconds; /* of the run, without the time in which sampling or other processes held it up */
    double unsampled_seconds;
    /* The share of their waking time that threads were queued for a processor. It is 0 for a serial run,
     * whose queueing can be left out exactly. */
    double contention;
    uint32_t threads; /* the most that had work at once, brief overlaps aside; at least 1 */
};

/* Each instant goes in equal parts to the threads that are running the program. With none, it is left out if
 * a thread is only held up; else it goes to the main thread, and after that one's end to the others.
 * `activities` has an entry for each stack. */
struct timeline timeline_build(struct arena *arena, const struct recording *recording,
                               const enum activity *activities);

#endif
