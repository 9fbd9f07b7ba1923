/* The report of `offgauge validate --target`. docs/validation.md lists its fields. */
#ifndef OFFGAUGE_REPORT_SCORECARD_H
#define OFFGAUGE_REPORT_SCORECARD_H

#include "validate/score/scorecard.h"

void report_scorecard_text(struct arena *arena, const struct scorecard *card, FILE *stream);
void report_scorecard_json(struct arena *arena, const struct scorecard *card, FILE *stream);
void report_scorecard_csv(struct arena *arena, const struct scorecard *card, FILE *stream);

/* Why it has its verdict: a clause. */
const char *scorecard_cause(struct arena *arena, const struct scorecard *card);

#endif
