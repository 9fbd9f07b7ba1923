/* Whether a measured device is the board that a target describes. */
#ifndef OFFGAUGE_VALIDATE_SCORE_MISMATCH_H
#define OFFGAUGE_VALIDATE_SCORE_MISMATCH_H

#include "model/target.h"
#include "validate/bench/record.h"

/* A warning that says how they differ and which target to use; NULL if they seem to be the same board. */
const char *board_mismatch(struct arena *arena, const struct bench_device *device,
                           const struct target *target);

#endif
