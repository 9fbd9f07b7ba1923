/* Gives a profile the CPU times of one run of the user's own build. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_NATIVE_H
#define OFFGAUGE_PROFILER_LAUNCH_NATIVE_H

#include "base/process.h"
#include "profile/profile.h"

struct native_run {
    const char *program;
    word_list command;  /* the profiled one: `program` takes the place of its first word */
    int input;          /* a descriptor; its output is not shown */
    int status;         /* that the profiled run ended with */
    const char *folder; /* for temporary files */
    uint32_t rank;      /* in a profile of several */
};

/* Fails, and leaves the profile as it was, if the program could not run or ended otherwise than the profiled
 * one. It may also succeed without times, as baseline_measure does. */
bool native_time(struct arena *arena, const struct native_run *run, struct profile *profile,
                 struct error *error);

#endif
