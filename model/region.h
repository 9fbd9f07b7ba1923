/* The time of a counted region as one GPU kernel for each call. Counters give no access pattern, so this is
 * a bound from the target's sustained rates, with a wide range. docs/counters.md gives the formulae. */
#ifndef OFFGAUGE_MODEL_REGION_H
#define OFFGAUGE_MODEL_REGION_H

#include "model/kernel.h"

/* Why the node of a profile with regions cannot be priced, as a clause; NULL if it can. */
const char *region_unpriceable(const struct profile *profile, uint32_t node);

/* Why the automatic choice should leave it on the CPU, as a clause; NULL if it is a candidate. */
const char *region_unportable(const struct profile *profile, uint32_t node);

/* Uses the request's node, port and launch. It has no block or registers, and no threads without a hint. */
bool region_estimate(const struct profile *profile, const struct target *target,
                     const struct kernel_request *request, struct kernel_estimate *estimate,
                     struct error *error);

#endif
