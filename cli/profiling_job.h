/* `offgauge run` as one rank of an MPI job. */
#ifndef OFFGAUGE_CLI_PROFILING_JOB_H
#define OFFGAUGE_CLI_PROFILING_JOB_H

#include "cli/counting.h"
#include "profiler/launch/ranks.h"

struct rank_run {
    struct membership member;
    const struct profiling *profiling;
    const struct counting_settings *counting;
    const char *output;
    const char *native; /* or NULL */
};

/* Returns the exit status. Hold interrupts around it. */
int profiling_rank(struct invocation *call, struct rank_run run);

#endif
