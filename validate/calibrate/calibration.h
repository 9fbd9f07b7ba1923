/* A target made from what tools found, over a base. docs/calibrate.md says what each figure sets. */
#ifndef OFFGAUGE_VALIDATE_CALIBRATE_CALIBRATION_H
#define OFFGAUGE_VALIDATE_CALIBRATE_CALIBRATION_H

#include "model/target.h"
#include "validate/board.h"
#include "validate/calibrate/survey.h"

struct calibration {
    survey_list surveys;
    struct target base, target;
    enum board_likeness likeness;   /* of the device and the base */
    bool found[TARGET_FIELD_LIMIT]; /* the values that come from the surveys, in the order of target_fields */
    word_list warnings;
};

/* `base` is a target's name or file, or NULL for the nearest built-in one. Where surveys share a figure, the
 * later one counts. Fails where they set no value. */
bool calibration_make(struct arena *arena, survey_list surveys, const char *base, const char *name,
                      struct calibration *calibration, struct error *error);

#endif
