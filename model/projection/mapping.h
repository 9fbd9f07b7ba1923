/* How a loop that is to be a kernel is best spread over threads. */
#ifndef OFFGAUGE_MODEL_PROJECTION_MAPPING_H
#define OFFGAUGE_MODEL_PROJECTION_MAPPING_H

#include "model/projection/pricing.h"

/* Whether every stride is exact within one call of the loop, whatever happens from call to call. */
bool exact_within(const struct pattern *pattern, const struct node *kernel);

/* The most loops that a compiler's collapse clause could join, with the loop's meaning kept. */
uint32_t deepest_collapse(const struct program *program, uint32_t loop);

/* With the fastest such collapse and the default block, or with teams. False if the target cannot run it. */
bool price_best(const struct scenario *scenario, uint32_t loop, struct price *price);

/* Replaces a kernel's price if another block is clearly faster. `kernels` are as for price_loop. */
void tune_block(const struct scenario *scenario, index_list kernels, struct priced_kernel *kernel);

/* The first of the inner loops that `collapse` gives threads to whose iterations depend on each other, or
 * NO_LOOP. */
uint32_t collapse_obstacle(const struct program *program, uint32_t loop, uint32_t collapse);

#endif
