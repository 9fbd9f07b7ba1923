/* The report of `offgauge validate --target`. docs/validation.md lists its fields. */
#ifndef OFFGAUGE_REPORT_SCORECARD_H
#define OFFGAUGE_REPORT_SCORECARD_H

#include "validate/score/scorecard.h"

void report_scorecard_text(struct arena *arena, const struct scorecard *card, FILE *stream);
void report_scorecard_json(struct arena *arena, const struct scorecard *card, FILE *stream);
void report_scorecard_csv(struct arena *arena, const struct scorecard *card, FILE *stream);
void report_scorecard_html(struct arena *arena, const struct scorecard *card, FILE *stream);

/* "PASS" */
const char *scorecard_verdict(const struct scorecard *card);
/* What the repeats showed: a sentence. */
const char *scorecard_determinism(struct arena *arena, const struct scorecard *card);
/* The device, driver and date of the measurements. */
const char *scorecard_origin(struct arena *arena, const struct scorecard *card);
/* Why it has its verdict: a clause. */
const char *scorecard_cause(struct arena *arena, const struct scorecard *card);

#endif
