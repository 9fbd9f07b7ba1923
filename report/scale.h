/* What `offgauge scale` says of the profile that it wrote to `path`. */
#ifndef OFFGAUGE_REPORT_SCALE_H
#define OFFGAUGE_REPORT_SCALE_H

#include "profile/profile.h"

#include <stdio.h>

void report_scale_text(struct arena *arena, const struct profile *scaled, const char *path, FILE *stream);
void report_scale_json(struct arena *arena, const struct profile *scaled, const char *path, FILE *stream);
void report_scale_csv(struct arena *arena, const struct profile *scaled, FILE *stream);

#endif
