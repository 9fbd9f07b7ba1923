/* What it costs that a warp runs whatever any of its lanes runs. */
#ifndef OFFGAUGE_MODEL_KERNEL_DIVERGENCE_H
#define OFFGAUGE_MODEL_KERNEL_DIVERGENCE_H

#include "model/kernel/nest.h"

/* For each of the nest's segments: the lanes that pass through it, idle ones included, for each that is
 * active. From 1 to the warp's width, as the lane loop's windows show it. */
double *divergence_measure(struct arena *arena, const struct nest *nest);

#endif
