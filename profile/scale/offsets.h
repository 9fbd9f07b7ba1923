/* Where the sampled executions of irregular accesses go in a larger array. */
#ifndef OFFGAUGE_PROFILE_SCALE_OFFSETS_H
#define OFFGAUGE_PROFILE_SCALE_OFFSETS_H

#include "profile/scale/scaler.h"

/* For the windows of one loop. */
void scale_offsets(struct scaler *scaler, uint32_t index);

#endif
