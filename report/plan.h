/* One program's plans for several targets, as `offgauge plan` shows them. */
#ifndef OFFGAUGE_REPORT_PLAN_H
#define OFFGAUGE_REPORT_PLAN_H

#include "model/decide/plan.h"
#include "report/projection.h"

/* `plans` has one for each of the study's projections. */

/* The plan for the fastest target. Unless `all` is set, only the first kernels have their directives shown.
 */
void report_plan_text(struct arena *arena, const struct study *study, const struct plan *plans, bool all,
                      FILE *stream);
void report_plan_json(struct arena *arena, const struct study *study, const struct plan *plans, FILE *stream);
/* A row for each kernel. */
void report_plan_csv(struct arena *arena, const struct study *study, const struct plan *plans, FILE *stream);

#endif
