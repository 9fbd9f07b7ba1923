/* An MPI job on GPUs. Its profile sums the ranks' counts, and the slowest rank sets the time. */
#ifndef OFFGAUGE_MODEL_PROJECTION_RANKS_H
#define OFFGAUGE_MODEL_PROJECTION_RANKS_H

#include "profile/profile.h"

/* 1 for a program that is not an MPI job. */
double rank_count(const struct profile *profile);

/* How the ranks are spread over GPUs, neighbours together. */
struct gpu_split {
    uint32_t gpus, ranks_each;
    double rank_share; /* of the ranks, on one full GPU */
    double work_share; /* of all the ranks' work, on the busiest GPU */
};

struct gpu_split split_over_gpus(const struct profile *profile, uint32_t ranks_per_gpu);

/* Turns the nodes' mean times into the slowest rank's. The profile must own its nodes. */
void take_slowest_rank(struct arena *arena, struct profile *profile);

#endif
