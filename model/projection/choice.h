/* The automatic choice of kernels. docs/projection.md explains it. */
#ifndef OFFGAUGE_MODEL_PROJECTION_CHOICE_H
#define OFFGAUGE_MODEL_PROJECTION_CHOICE_H

#include "model/projection/selection.h"

/* The set that makes the whole job fastest, as far as a local search finds. */
struct selection choose_kernels(struct arena *arena, const struct scenario *scenario,
                                const struct candidates *candidates);

#endif
