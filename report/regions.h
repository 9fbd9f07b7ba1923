/* What reports say of counters: a profile's regions, as `offgauge loops` shows them, and the cross-check. */
#ifndef OFFGAUGE_REPORT_REGIONS_H
#define OFFGAUGE_REPORT_REGIONS_H

#include "report/json.h"

/* For a profile with regions, in place of the loops' reports. */
void report_regions_text(struct arena *arena, const struct profile *profile, bool all, FILE *stream);
void report_regions_json(struct arena *arena, const struct profile *profile, FILE *stream);
void report_regions_csv(struct arena *arena, const struct profile *profile, FILE *stream);

/* Where the profile's counters came from, and the cross-check; null for a profile without counters. */
json_t *json_counting(struct arena *arena, const struct profile *profile);

/* Sentences on how counters and instrumentation compare; NULL where they were not compared. */
const char *cross_check_text(struct arena *arena, const struct profile *profile);

/* The one call to which the counters' excess was given, or NULL. */
const struct outside_call *counted_call(const struct profile *profile);

#endif
