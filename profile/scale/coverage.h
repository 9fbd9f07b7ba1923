/* Whether the sizes that were run can tell the parameters' effects apart. */
#ifndef OFFGAUGE_PROFILE_SCALE_COVERAGE_H
#define OFFGAUGE_PROFILE_SCALE_COVERAGE_H

#include "profile/scale/ladder.h"

/* Fails where they cannot, and adds to the ladder's warnings where they barely can. */
bool coverage_check(struct arena *arena, struct ladder *ladder, struct error *error);

/* The first axis that has fewer than three values, and is asked for at another; or NULL. */
const struct axis *coverage_short_axis(const struct ladder *ladder);

#endif
