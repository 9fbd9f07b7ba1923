/* A profile's loops, as `offgauge loops` shows them. */
#ifndef OFFGAUGE_REPORT_LOOPS_H
#define OFFGAUGE_REPORT_LOOPS_H

#include "profile/profile.h"

#include <stdio.h>

/* A tree, hottest first. Unless `all` is set, the smallest loops of a large program are left out. */
void report_loops_text(struct arena *arena, const struct profile *profile, bool all, FILE *stream);

void report_loops_csv(struct arena *arena, const struct profile *profile, FILE *stream);
void report_loops_json(struct arena *arena, const struct profile *profile, FILE *stream);

#endif
