/* Kernels that are priced from their totals alone: calls of BLAS, and the smallest of very many loops. */
#ifndef OFFGAUGE_MODEL_PROJECTION_ROUGH_H
#define OFFGAUGE_MODEL_PROJECTION_ROUGH_H

#include "model/kernel.h"
#include "profile/summary.h"

/* As a call of the GPU's own BLAS. */
struct kernel_estimate estimate_routine(const struct target *target, const struct outside_call *call,
                                        enum launch_mode launch);

/* With `threads` in each launch. */
struct kernel_estimate estimate_roughly(const struct profile *profile, const struct target *target,
                                        const struct source_loop *loop, double threads,
                                        enum launch_mode launch);

#endif
