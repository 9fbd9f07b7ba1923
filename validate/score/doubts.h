/* Reasons why an error may be the measurement's or the target's, and not the model's. */
#ifndef OFFGAUGE_VALIDATE_SCORE_DOUBTS_H
#define OFFGAUGE_VALIDATE_SCORE_DOUBTS_H

#include "validate/score/scorecard.h"

/* How a device differs from a target's board, as a list in words; NULL if nothing shows that it does. */
const char *board_differences(struct arena *arena, const struct bench_device *device,
                              const struct target *target);

/* One sentence each. */
word_list scorecard_doubts(struct arena *arena, const struct scorecard *card);

#endif
