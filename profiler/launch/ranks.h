/* Under an MPI launcher, each rank runs its own offgauge. They meet in a folder beside the profile, without
 * MPI: each marks itself as running, leaves its profile there, and the last to finish merges them. So no rank
 * waits for one that never started. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_RANKS_H
#define OFFGAUGE_PROFILER_LAUNCH_RANKS_H

#include "profiler/launch/launch.h"

struct membership {
    uint32_t rank, size; /* the size is 1 outside a job */
    uint64_t job;        /* tells this job's files from those that another left */
    bool timing;         /* the ranks time a native build for the job's profile, which exists */
    const char *folder;
};

/* From the launcher's environment variables. */
struct membership ranks_detect(void);

/* Before the run, which is to end in a profile at `path`. */
bool ranks_join(struct arena *arena, struct membership *member, const char *path, struct error *error);

/* Hands over this rank's result, which is NULL if it has no counts. If it falls to this rank to merge the
 * job, it saves it as launch_save does, and fills `job` and `saved_path`; otherwise *saved_path is NULL. */
bool ranks_leave(struct arena *arena, const struct membership *member, const struct launch_result *own,
                 const char *path, struct launch_result *job, const char **saved_path, struct error *error);

/* After leaving: returns once no rank is running or merging, or when we are interrupted. */
void ranks_await(struct arena *arena, const struct membership *member);

#endif
