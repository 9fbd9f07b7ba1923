/* How long each loop takes on the CPU, for ranking loops and choosing among them. */
#ifndef OFFGAUGE_MODEL_PROJECTION_HOST_TIME_H
#define OFFGAUGE_MODEL_PROJECTION_HOST_TIME_H

#include "profile/summary.h"

/* NAN where it is unknown: the profile has no CPU times, or the sampler never met the loop. */
double program_cpu_seconds(const struct profile *profile);
double loop_cpu_seconds(const struct profile *profile, const struct source_loop *loop);

/* Whether its time is unknown only because it is below the sampler's resolution. */
bool loop_too_short(const struct profile *profile, const struct source_loop *loop);

/* For each node, nested loops included, what one nominal CPU core would take for its operations and bytes,
 * with a core for each rank. * It is good to a factor of about three, and is never shown as a time. */
double *nominal_host_seconds(struct arena *arena, const struct profile *profile);

/* The same, but measured where the profile has CPU times. Loops that the sampler never met keep a tiny share
 * of their nominal time, which ranks them. */
double *planning_host_seconds(struct arena *arena, const struct profile *profile);

/* The sum of a figure for each node over a source loop's contexts. */
double loop_sum(const struct source_loop *loop, const double *of_node);

/* Sorts indices by falling weight, and equal ones by rising index. */
void sort_heaviest_first(index_list indices, const double *weights);

#endif
