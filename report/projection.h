/* One program's projections onto several targets, as `offgauge project` shows them. */
#ifndef OFFGAUGE_REPORT_PROJECTION_H
#define OFFGAUGE_REPORT_PROJECTION_H

#include "model/projection/projection.h"

#include <stdio.h>

struct study {
    const struct program *program;
    LIST(struct projection) projections; /* at least one; all have the same options */
    const char *const *overrides;        /* as given to --set */
    size_t override_count;
};

/* Unless `all` is set, it shows only the loops and copies that matter to the job's time. */
void report_projection_text(struct arena *arena, const struct study *study, bool all, FILE *stream);

void report_projection_json(struct arena *arena, const struct study *study, FILE *stream);

#endif
