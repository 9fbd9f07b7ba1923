/* CPU time per loop: samples the user's own optimised build and attributes the samples to a profile's loops.
 */
#ifndef OFFGAUGE_PROFILER_BASELINE_BASELINE_H
#define OFFGAUGE_PROFILER_BASELINE_BASELINE_H

#include "base/error.h"
#include "profile/profile.h"

/* How its warnings begin. */
#define BASELINE_FAILED "the native build gave no CPU times"
#define BASELINE_DOUBTFUL "CPU times may be wrong"

struct baseline_command {
    /* Ends with NULL. The first is the native program, looked up on PATH if it has no slash. */
    const char *const *arguments;
    int input, output, errors; /* the descriptors that become its standard streams */
    uint32_t rank;             /* in a profile of several: the one that runs */
};

/* Whether `program` can be sampled: ask before any long run. It must exist, be dynamically linked, have
 * line information and not be built with offgauge-cc. */
bool baseline_check(const char *program, struct error *error);

/* Runs the command once and sets *status to its exit status, or to 128 + the number of the signal that
 * ended it. Returns false only if it could not be run; judging the status is left to the caller.
 *
 * Then fills profile->cpu and every node's cpu_seconds and cpu_samples, whatever the status. Where the
 * samples do not support times, they stay unknown and profile->warnings says why. `profile` must be
 * linked, and lives in `arena`. */
bool baseline_measure(struct arena *arena, const struct baseline_command *command, struct profile *profile,
                      int *status, struct error *error);

#endif
