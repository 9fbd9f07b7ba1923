/* What a calibration read, and which values it set. docs/calibrate.md lists the fields. */
#ifndef OFFGAUGE_REPORT_CALIBRATION_H
#define OFFGAUGE_REPORT_CALIBRATION_H

#include "validate/calibrate/calibration.h"

/* `path` is where the target was written. */
void calibration_print_text(struct arena *arena, const struct calibration *calibration, const char *path,
                            FILE *stream);
void calibration_print_json(struct arena *arena, const struct calibration *calibration, FILE *stream);
void calibration_print_csv(struct arena *arena, const struct calibration *calibration, FILE *stream);

#endif
