/* What reports say of a profile's counters: where they came from, and the cross-check. */
#ifndef OFFGAUGE_REPORT_COUNTING_H
#define OFFGAUGE_REPORT_COUNTING_H

#include "report/json.h"

/* Where the profile's counters came from, and the cross-check; null for a profile without counters. */
json_t *json_counting(const struct wording *wording);

/* Sentences on how counters and instrumentation compare; NULL where they were not compared. */
const char *cross_check_text(struct arena *arena, const struct profile *profile);

#endif
