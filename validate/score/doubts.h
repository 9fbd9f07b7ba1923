/* Reasons why an error may be the measurement's or the target's, and not the model's. */
#ifndef OFFGAUGE_VALIDATE_SCORE_DOUBTS_H
#define OFFGAUGE_VALIDATE_SCORE_DOUBTS_H

#include "validate/score/scorecard.h"

/* One sentence each. */
word_list scorecard_doubts(struct arena *arena, const struct scorecard *card);

#endif
