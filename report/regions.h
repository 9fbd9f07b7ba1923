/* A profile's regions, as `offgauge loops` shows them. */
#ifndef OFFGAUGE_REPORT_REGIONS_H
#define OFFGAUGE_REPORT_REGIONS_H

#include "report/json.h"

/* The loops' reports hand a profile with regions to these. */
void report_regions_text(struct arena *arena, const struct profile *profile, bool all, FILE *stream);
void report_regions_json(struct arena *arena, const struct profile *profile, FILE *stream);
void report_regions_csv(struct arena *arena, const struct profile *profile, FILE *stream);

#endif
