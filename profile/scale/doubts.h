/* Which loops' forecasts cannot be trusted, and what the user can do. */
#ifndef OFFGAUGE_PROFILE_SCALE_DOUBTS_H
#define OFFGAUGE_PROFILE_SCALE_DOUBTS_H

#include "profile/scale/scaler.h"

/* Keeps the series as the loop's concern, if it is less certain than the one before. */
void concern_note(struct scaler *scaler, uint32_t node, const char *what, const struct series *series);

/* Sets each loop's `scaling` and `doubt`, and warns of those that matter. Unless forced, fails where much of
 * the work would be a guess. */
bool doubts_report(struct scaler *scaler, bool force, struct error *error);

#endif
