#include "profile/job.h"

#include "profile/merge.h"
#include "profile/summary.h"

static struct rank describe_rank(const struct profile *part, uint32_t number)
{
    struct arena scratch = {0};
    struct work work = profile_work(&scratch, part)[PROFILE_ROOT];
    arena_free(&scratch);
    struct library_work mpi = profile_library_work(part, EFFECT_MPI);
    double seconds = part->cpu.source == CPU_UNKNOWN ? 0 : part->nodes.items[PROFILE_ROOT].cpu_seconds;
    return (struct rank){number, seconds, mpi.seconds, work.fp64_flops + work.fp32_flops, mpi.bytes_sent};
}

void job_add_rank(struct arena *arena, struct profile *job, struct profile *part, uint32_t number)
{
    struct cpu_timing cpu = job->cpu;
    if (!job->ranks.count) {
        job->command = part->command;
        job->parameters = part->parameters;
    }
    if (cpu.source == CPU_UNKNOWN)
        cpu = part->cpu;
    *LIST_PUSH(arena, job->ranks) = describe_rank(part, number);
    profile_merge(arena, job, part);
    job->cpu = cpu;
}

void job_close(struct arena *arena, struct profile *job)
{
    double ranks = (double)job->ranks.count;
    LIST_EACH (node, job->nodes) {
        node->cpu_seconds /= ranks;
        node->outside_seconds /= ranks;
        LIST_EACH (call, node->outside_calls)
            call->library.seconds /= ranks;
    }
    struct node *root = &job->nodes.items[PROFILE_ROOT];
    LIST_EACH (rank, job->ranks)
        if (rank->cpu_seconds > root->cpu_seconds)
            root->cpu_seconds = rank->cpu_seconds;
    job->cpu.threads *= (uint32_t)job->ranks.count;
    profile_link(arena, job);
}

const struct rank *job_slowest_rank(const struct profile *job)
{
    const struct rank *by_time = NULL, *by_work = NULL;
    bool timed = true;
    LIST_EACH (rank, job->ranks) {
        timed = timed && rank->cpu_seconds > 0;
        if (!by_time || rank->cpu_seconds - rank->mpi_seconds > by_time->cpu_seconds - by_time->mpi_seconds)
            by_time = rank;
        if (!by_work || rank->flops > by_work->flops)
            by_work = rank;
    }
    return timed ? by_time : by_work;
}
