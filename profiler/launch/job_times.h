/* Joins the ranks' timings of a native build. Each rank timed a copy of the job's profile. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_JOB_TIMES_H
#define OFFGAUGE_PROFILER_LAUNCH_JOB_TIMES_H

#include "base/error.h"
#include "profile/profile.h"

/* In order of rank, starting from an empty `job`. Fails if the copy is of another profile. */
bool job_times_add(struct arena *arena, struct profile *job, const struct profile *copy, uint32_t rank,
                   struct error *error);

/* After the last. Times are then means, except that the root has the longest. */
void job_times_close(struct profile *job);

#endif
