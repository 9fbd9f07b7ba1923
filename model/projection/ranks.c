#include "model/projection/ranks.h"

#include "profile/job.h"

#include <math.h>

double rank_count(const struct profile *profile)
{
    return fmax((double)profile->ranks.count, 1);
}

static double computing_seconds(const struct rank *rank)
{
    return fmax(rank->cpu_seconds - rank->mpi_seconds, 0);
}

static double flops_of(const struct rank *rank)
{
    return (double)rank->flops;
}

/* 0 where no rank has any. */
static double busiest_share(const struct profile *profile, uint32_t ranks_each,
                            double (*work_of)(const struct rank *rank))
{
    double all = 0, busiest = 0, current = 0;
    for (size_t i = 0; i < profile->ranks.count; i++) {
        double work = work_of(&profile->ranks.items[i]);
        current = (i % ranks_each ? current : 0) + work;
        busiest = fmax(busiest, current);
        all += work;
    }
    return all > 0 ? busiest / all : 0;
}

struct gpu_split split_over_gpus(const struct profile *profile, uint32_t ranks_per_gpu)
{
    double ranks = rank_count(profile), each = fmin(fmax(ranks_per_gpu, 1), ranks);
    struct gpu_split split = {(uint32_t)ceil(ranks / each), (uint32_t)each, each / ranks, 0};
    split.work_share = busiest_share(profile, split.ranks_each, flops_of);
    if (!split.work_share)
        split.work_share = busiest_share(profile, split.ranks_each, computing_seconds);
    if (!split.work_share)
        split.work_share = split.rank_share;
    return split;
}

/* For each node, nested loops included. */
static const double *mean_mpi_seconds(struct arena *arena, const struct profile *profile)
{
    double *seconds = ARENA_NEW(arena, double, profile->nodes.count);
    for (size_t i = profile->nodes.count; i-- > 1;) {
        LIST_EACH (call, profile->nodes.items[i].outside_calls)
            seconds[i] += call->effect == EFFECT_MPI ? call->library.seconds : 0;
        seconds[profile->nodes.items[i].parent] += seconds[i];
    }
    return seconds;
}

void take_slowest_rank(struct arena *arena, struct profile *profile)
{
    const struct rank *slowest = job_slowest_rank(profile);
    double computing = 0, in_mpi = 0;
    LIST_EACH (rank, profile->ranks) {
        computing += computing_seconds(rank) / rank_count(profile);
        in_mpi += rank->mpi_seconds / rank_count(profile);
    }
    if (!slowest || computing_seconds(slowest) <= 0)
        return;
    double computing_factor = computing_seconds(slowest) / computing;
    double mpi_factor = in_mpi > 0 ? slowest->mpi_seconds / in_mpi : 1;
    const double *mpi_seconds = mean_mpi_seconds(arena, profile);
    for (size_t i = 1; i < profile->nodes.count; i++) {
        struct node *node = &profile->nodes.items[i];
        double waiting = fmin(mpi_seconds[i], node->cpu_seconds);
        node->cpu_seconds = (node->cpu_seconds - waiting) * computing_factor + waiting * mpi_factor;
    }
}
