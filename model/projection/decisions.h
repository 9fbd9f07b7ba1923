/* Why each loop that is not a kernel stays where it is. */
#ifndef OFFGAUGE_MODEL_PROJECTION_DECISIONS_H
#define OFFGAUGE_MODEL_PROJECTION_DECISIONS_H

#include "model/projection/projection.h"
#include "model/projection/selection.h"

/* Fills the outcomes of the loops that are not among the projection's kernels, and the undecided ones.
 * `selection` is the automatic choice, or NULL if the kernels were named; it is left as it was. */
void explain_decisions(struct arena *arena, struct projection *projection, struct selection *selection);

/* Fills the figures that follow from an outcome's price and the time of its arrays' copies. */
void outcome_price(struct loop_outcome *outcome, const struct scenario *scenario,
                   const struct program_loop *loop, struct price price, double copy_seconds);

#endif
