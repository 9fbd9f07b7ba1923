/* A longer or shorter run of the same program. */
#ifndef OFFGAUGE_MODEL_PROJECTION_RUN_LENGTH_H
#define OFFGAUGE_MODEL_PROJECTION_RUN_LENGTH_H

#include "profile/profile.h"

/* Multiplies the iterations of the loop at `node`, and the counts and times of all that runs in them. Data is
 * taken to be used again, so footprints of a call stay. The profile must own its nodes, segments and
 * accesses. False, with nothing changed, if a count would overflow. */
bool scale_steps(struct arena *arena, struct profile *profile, uint32_t node, double factor);

#endif
