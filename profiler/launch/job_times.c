#include "profiler/launch/job_times.h"

#include "profile/summary.h"
#include "profile/warnings.h"

#include <math.h>

bool job_times_add(struct arena *arena, struct profile *job, const struct profile *copy, uint32_t rank,
                   struct error *error)
{
    if (!job->nodes.count) {
        *job = *copy;
        return true;
    }
    if (copy->nodes.count != job->nodes.count || rank >= job->ranks.count || rank >= copy->ranks.count) {
        error_set(error, "rank %u timed another profile than the others", rank);
        return error_hint(error, "give all ranks one file, and leave it alone while they run");
    }
    for (size_t i = 0; i < job->nodes.count; i++) {
        job->nodes.items[i].cpu_seconds += copy->nodes.items[i].cpu_seconds;
        job->nodes.items[i].cpu_samples += copy->nodes.items[i].cpu_samples;
    }
    job->ranks.items[rank] = copy->ranks.items[rank];
    job->cpu.threads += copy->cpu.threads;
    LIST_EACH (warning, copy->warnings)
        profile_warn_once(arena, job, *warning);
    return true;
}

/* Samples give the time in MPI as a whole. It is shared among the calls as it was in the profiled run. */
static void share_mpi_time(struct profile *job, double seconds)
{
    double profiled = profile_library_work(job, EFFECT_MPI).seconds;
    LIST_EACH (node, job->nodes)
        LIST_EACH (call, node->outside_calls)
            if (call->effect == EFFECT_MPI && profiled > 0)
                call->library.seconds *= seconds / profiled;
}

void job_times_close(struct profile *job)
{
    double ranks = (double)job->ranks.count, mpi_seconds = 0;
    LIST_EACH (node, job->nodes)
        node->cpu_seconds /= ranks;
    struct node *root = &job->nodes.items[PROFILE_ROOT];
    LIST_EACH (rank, job->ranks) {
        root->cpu_seconds = fmax(root->cpu_seconds, rank->cpu_seconds);
        mpi_seconds += rank->mpi_seconds / ranks;
    }
    share_mpi_time(job, mpi_seconds);
}
