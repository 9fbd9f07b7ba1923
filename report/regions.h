/* What reports say of counters: a profile's regions, as `offgauge loops` shows them, and the cross-check. */
#ifndef OFFGAUGE_REPORT_REGIONS_H
#define OFFGAUGE_REPORT_REGIONS_H

#include "report/json.h"

/* The loops' reports hand a profile with regions to these. */
void report_regions_text(struct arena *arena, const struct profile *profile, bool all, FILE *stream);
void report_regions_json(struct arena *arena, const struct profile *profile, FILE *stream);
void report_regions_csv(struct arena *arena, const struct profile *profile, FILE *stream);

/* Where the profile's counters came from, and the cross-check; null for a profile without counters. */
json_t *json_counting(const struct wording *wording);

/* Sentences on how counters and instrumentation compare; NULL where they were not compared. */
const char *cross_check_text(struct arena *arena, const struct profile *profile);

typedef LIST(struct outside_call) counted_call_list;

/* The sites of unknown effect round which counters were read, the busiest first. */
counted_call_list counted_calls(struct arena *arena, const struct profile *profile);

#endif
