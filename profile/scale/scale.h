/* A profile for a size that was never run, from the profiles of a few that were. docs/scale.md has the
 * method.
 *
 * The run nearest to the size gives the loops, the code and the samples. Every count, stride and extent in it
 * is replaced by a forecast from all the runs. */
#ifndef OFFGAUGE_PROFILE_SCALE_SCALE_H
#define OFFGAUGE_PROFILE_SCALE_SCALE_H

#include "base/error.h"
#include "profile/profile.h"

struct scale_run {
    const char *file; /* for messages */
    const struct profile *profile;
};

struct scale_request {
    const struct scale_run *runs;
    size_t run_count;
    const struct parameter *size; /* a value for every parameter that differs between the runs */
    size_t size_count;
    bool force; /* give a profile even if much of the work follows no fit */
};

/* The result is linked and lives in the arena. Doubts about loops that matter are among its warnings. */
bool profile_scale(struct arena *arena, const struct scale_request *request, struct profile *scaled,
                   struct error *error);

#endif
