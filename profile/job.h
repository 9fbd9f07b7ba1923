/* An MPI job as one profile. */
#ifndef OFFGAUGE_PROFILE_JOB_H
#define OFFGAUGE_PROFILE_JOB_H

#include "profile/profile.h"

/* Adds one rank's profile, which is used up, to a job that starts zeroed. */
void job_add_rank(struct arena *arena, struct profile *job, struct profile *part, uint32_t number);

/* After the last rank: turns sums of times into those of ranks that ran side by side, and links the profile.
 */
void job_close(struct arena *arena, struct profile *job);

/* The rank that the others wait for: with the most time outside MPI, or without times the most operations.
 * NULL if the profile is not a job's. */
const struct rank *job_slowest_rank(const struct profile *job);

#endif
