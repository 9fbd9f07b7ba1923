#ifndef OFFGAUGE_PROFILE_MERGE_H
#define OFFGAUGE_PROFILE_MERGE_H

#include "profile/profile.h"

/* Adds the counts of another thread or process of the same build, matching records by key. `sum` may start
 * zeroed. It takes over parts of `part`, which is of no use afterwards, and must be linked again. */
void profile_merge(struct arena *arena, struct profile *sum, struct profile *part);

#endif
