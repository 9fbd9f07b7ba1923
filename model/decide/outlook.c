#include "model/decide/outlook.h"

#include "profile/profile.h"

#include <math.h>

/* The least speed-up that is taken to repay a port. */
static const double worthwhile = 1.5;

static bool is_blocked(const struct projection *projection)
{
    LIST_EACH (kernel, projection->kernels)
        if (projection->outcomes[*kernel].unsafe_loop != NO_LOOP)
            return true;
    return projection->kernels.count && !projection->job.fits;
}

enum outlook outlook_of(const struct projection *projection)
{
    const struct job_estimate *job = &projection->job;
    const struct profile *profile = projection->scenario.program->profile;
    if (is_blocked(projection))
        return OUTLOOK_BLOCKED;
    if (isnan(job->cpu_seconds) || profile->partial)
        return OUTLOOK_UNKNOWN;
    if (!projection->kernels.count || job->low_seconds >= job->cpu_seconds)
        return projection->undecided.count ? OUTLOOK_UNKNOWN : OUTLOOK_NO_GO;
    if (job->cpu_seconds < worthwhile * job->high_seconds)
        return OUTLOOK_MARGINAL;
    /* Counters cannot show that a region is parallel. */
    if (profile_has_regions(profile))
        return OUTLOOK_UNKNOWN;
    return job->speedup_with_startup < worthwhile ? OUTLOOK_LONGER_RUNS : OUTLOOK_GO;
}
