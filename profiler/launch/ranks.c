#include "profiler/launch/ranks.h"

#include "base/file.h"
#include "profile/job.h"
#include "profile/store.h"
#include "profiler/launch/job_times.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { MOST_RANKS = 1 << 20, PAUSE_NANOSECONDS = 20000000, LINGER_PAUSES = 25 };

/* Slurm's come last, since the others may run inside one of its steps. A batch script has no step. */
static const struct {
    const char *rank, *size, *unless;
} launchers[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", NULL},
    {"PMI_RANK", "PMI_SIZE", "SLURM_PTY_PORT"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_PTY_PORT"},
};

/* Each is the same in all ranks of a job. */
static const char *const job_variables[] = {"PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports",
                                            "PMI_JOBID", "SLURM_JOB_ID"};

static bool read_number(const char *variable, uint32_t *number)
{
    const char *text = getenv(variable);
    char *end = NULL;
    unsigned long value = text ? strtoul(text, &end, 10) : 0;
    *number = (uint32_t)value;
    return text && end != text && !*end && value <= MOST_RANKS;
}

static uint64_t hash_variable(const char *variable, uint64_t seed)
{
    const char *value = getenv(variable);
    return value ? XXH64(value, strlen(value), seed) : seed;
}

struct membership ranks_detect(void)
{
    for (size_t i = 0; i < ARRAY_LENGTH(launchers); i++) {
        struct membership member = {0};
        if (!read_number(launchers[i].rank, &member.rank) || !read_number(launchers[i].size, &member.size) ||
            member.rank >= member.size || (launchers[i].unless && getenv(launchers[i].unless)))
            continue;
        member.job =
            i == ARRAY_LENGTH(launchers) - 1 ? hash_variable("SLURM_STEP_ID", member.size) : member.size;
        for (size_t j = 0; j < ARRAY_LENGTH(job_variables); j++)
            member.job = hash_variable(job_variables[j], member.job);
        return member;
    }
    return (struct membership){.size = 1};
}

static const char *rank_path(struct arena *arena, const struct membership *member, uint32_t rank,
                             const char *state)
{
    return arena_format(arena, "%s/%016" PRIx64 "-%u.%s", member->folder, member->job, rank, state);
}

static uint32_t count_ranks(const struct membership *member, const char *state, uint32_t enough)
{
    struct arena scratch = {0};
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < member->size && count < enough; rank++)
        count += access(rank_path(&scratch, member, rank, state), F_OK) == 0;
    arena_free(&scratch);
    return count;
}

/* A launcher may give no job number, but no rank gets past MPI_Init before all have removed their old files.
 */
bool ranks_join(struct arena *arena, struct membership *member, const char *path, struct error *error)
{
    member->folder = arena_format(arena, "%s.ranks", path);
    if (mkdir(member->folder, 0777) != 0 && errno != EEXIST) {
        error_in(error, member->folder, "cannot make this folder for the ranks' counts: %s", strerror(errno));
        return error_hint(error, "give -o a file in a folder that all ranks can write");
    }
    unlink(rank_path(arena, member, member->rank, "done"));
    return file_write(rank_path(arena, member, member->rank, "running"), (struct bytes){"", 0}, error);
}

/* Returns a descriptor to close. Some file systems have no locks; ranks that end together may then collide.
 */
static int lock_folder(struct arena *arena, const struct membership *member)
{
    int descriptor = open(arena_format(arena, "%s/lock", member->folder), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        flock(descriptor, LOCK_EX);
    return descriptor;
}

static bool merge_ranks(struct arena *arena, const struct membership *member, struct profile *job,
                        struct error *error)
{
    for (uint32_t rank = 0; rank < member->size; rank++) {
        const char *path = rank_path(arena, member, rank, "done");
        struct profile part;
        if (access(path, F_OK) != 0)
            continue;
        if (!profile_load(arena, path, &part, error))
            return false;
        job_add_rank(arena, job, &part, rank);
    }
    if (job->ranks.count)
        job_close(arena, job);
    return true;
}

/* The profile stays as it was unless every rank has times. */
static bool save_times(struct arena *arena, const struct membership *member, const char *path,
                       struct launch_result *job, const char **saved_path, struct error *error)
{
    uint32_t timed = count_ranks(member, "done", member->size);
    bool done = timed == member->size;
    if (!done) {
        error_in(error, path, "only %u of the %u ranks gave times, so it is unchanged", timed, member->size);
        error_hint(error, "see the other ranks' messages; all must run offgauge and share the folder %s",
                   member->folder);
    }
    for (uint32_t rank = 0; done && rank < member->size; rank++) {
        struct profile copy;
        done = profile_load(arena, rank_path(arena, member, rank, "done"), &copy, error) &&
               job_times_add(arena, &job->profile, &copy, rank, error);
    }
    temporary_folder_remove(member->folder);
    if (!done)
        return false;
    job_times_close(&job->profile);
    return launch_save(arena, job, path, saved_path, error);
}

/* With ranks missing the folder stays, since one may yet come and merge again. */
static bool save_job(struct arena *arena, const struct membership *member, const char *path,
                     struct launch_result *job, const char **saved_path, struct error *error)
{
    struct profile *profile = &job->profile;
    if (!merge_ranks(arena, member, profile, error))
        return false;
    bool whole = profile->ranks.count == member->size;
    if (!whole)
        *LIST_PUSH(arena, profile->warnings) =
            arena_format(arena,
                         "only %zu of the job's %u ranks left counts; the others were killed, did not run "
                         "offgauge, or do not share the folder %s",
                         profile->ranks.count, member->size, member->folder);
    job->failed = profile->partial = profile->partial || !whole;
    if (profile->ranks.count && !launch_save(arena, job, path, saved_path, error))
        return false;
    if (whole || (!profile->ranks.count && !count_ranks(member, "running", 1)))
        temporary_folder_remove(member->folder);
    return true;
}

/* A launcher kills the other ranks soon after one fails, and Open MPI as soon as it sees one end. */
static void linger(const struct membership *member)
{
    for (int pauses = 0; pauses < LINGER_PAUSES && count_ranks(member, "running", 1); pauses++)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}

bool ranks_leave(struct arena *arena, const struct membership *member, const struct launch_result *own,
                 const char *path, struct launch_result *job, const char **saved_path, struct error *error)
{
    const char *running = rank_path(arena, member, member->rank, "running");
    *job = (struct launch_result){0};
    *saved_path = NULL;
    bool done = !own || profile_save(&own->profile, running, error);
    int lock = lock_folder(arena, member);
    if (!own || !done)
        unlink(running);
    else if (rename(running, rank_path(arena, member, member->rank, "done")) != 0)
        done = error_in(error, running, "cannot rename it: %s", strerror(errno));
    bool merging = !count_ranks(member, "running", 1);
    if (!merging && (!own || own->failed)) {
        close(lock);
        linger(member);
        lock = lock_folder(arena, member);
        merging = count_ranks(member, "running", 1);
    }
    if (merging && !member->timing)
        done = save_job(arena, member, path, job, saved_path, error) && done;
    else if (merging) /* a rank that failed keeps its own error */
        done = save_times(arena, member, path, job, saved_path, own ? error : &(struct error){0}) && done;
    if (lock >= 0)
        close(lock);
    return done;
}

void ranks_await(struct arena *arena, const struct membership *member)
{
    while (count_ranks(member, "running", 1) && !interrupt_pending())
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    int lock = lock_folder(arena, member);
    if (lock >= 0)
        close(lock);
}
