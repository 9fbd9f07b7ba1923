/* One round of a comparison: every job on every contender, and their ranking. */
#ifndef OFFGAUGE_MODEL_DECIDE_STANDINGS_H
#define OFFGAUGE_MODEL_DECIDE_STANDINGS_H

#include "model/decide/compare.h"

/* With `kernels_of` each job keeps the kernels that it has there, which spares the search. */
bool standings_of(struct arena *arena, const struct compare_request *request,
                  const struct standings *kernels_of, struct standings *standings, struct error *error);

#endif
