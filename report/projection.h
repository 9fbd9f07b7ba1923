/* One program's projections onto several targets, as `offgauge project` shows them. */
#ifndef OFFGAUGE_REPORT_PROJECTION_H
#define OFFGAUGE_REPORT_PROJECTION_H

#include "model/projection/projection.h"
#include "model/projection/what_if.h"

#include <jansson.h>
#include <stdio.h>

struct study {
    const struct program *program;
    LIST(struct projection) projections; /* at least one; all have the same options */
    LIST(struct port_stages) stages;     /* for each projection; may be empty */
    struct what_if what_if;
    const char *const *overrides; /* as given to --set */
    size_t override_count;
};

/* What stands beside a CPU time: "measured", "extrapolated" for a scaled profile, or "assumed" under a
 * what-if.
 */
const char *study_cpu_basis(const struct study *study);

/* The projection with the shortest job, among those that fit their device if any does. */
const struct projection *study_best(const struct study *study);

/* What the port gains and on which target, as sentences that follow the program's name and a colon. */
const char *study_answer(struct arena *arena, const struct study *study);

/* "10.2 s measured on 4 CPU threads", for a study with CPU times. */
const char *study_cpu_time(struct arena *arena, const struct study *study);

/* All the options that the figures rest on, as a phrase and as a JSON object. */
const char *study_assumptions_text(struct arena *arena, const struct study *study);
json_t *study_assumptions_json(struct arena *arena, const struct study *study);

/* Unless `all` is set, it shows as many of the loops and copies that matter as fit one screen. */
void report_projection_text(struct arena *arena, const struct study *study, bool all, FILE *stream);

void report_projection_json(struct arena *arena, const struct study *study, FILE *stream);

/* For each target, a row for the whole job and one for each loop. */
void report_projection_csv(struct arena *arena, const struct study *study, FILE *stream);

#endif
