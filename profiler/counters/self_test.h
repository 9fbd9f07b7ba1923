#ifndef OFFGAUGE_PROFILER_COUNTERS_SELF_TEST_H
#define OFFGAUGE_PROFILER_COUNTERS_SELF_TEST_H

#include "profiler/counters/plan.h"

/* Counts known loops with a built-in table's plan, refuses each formula that gets them wrong, and arranges
 * the plan again until all that it chooses have passed. It leaves the plan of a user's table alone. */
bool self_test(struct arena *arena, struct plan *plan, struct error *error);

#endif
