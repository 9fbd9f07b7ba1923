/* What a device's name and architecture tell: the nearest built-in target, and what drivers do not report. */
#ifndef OFFGAUGE_VALIDATE_CALIBRATE_FAMILY_H
#define OFFGAUGE_VALIDATE_CALIBRATE_FAMILY_H

#include "validate/board.h"
#include "validate/calibrate/survey.h"

/* Of one NVIDIA compute capability. Sizes are KiB. */
struct capability {
    const char *name, *nearest;
    double threads, blocks, shared, block_shared, reserved, l1;
    double fp32_lanes, fp64_lanes;
    bool tf32;
};

/* NULL where it is not known. */
const struct capability *capability_of(const struct survey *survey);

/* As a target counts them; NAN where the survey has none. */
double survey_units(const struct survey *survey);

/* By its name, its architecture, and its counts of units and memory. */
enum board_likeness survey_likeness(struct arena *arena, const struct survey *survey,
                                    const struct target *target);

/* The built-in target that it is most like, or else the nearest of its architecture; NULL where there is
 * none. */
const char *survey_nearest(struct arena *arena, const struct survey *survey);

/* Whether they may be one kind of device. Tools name it differently. */
bool surveys_alike(struct arena *arena, const struct survey *one, const struct survey *other);

#endif
