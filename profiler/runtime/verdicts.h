#ifndef OFFGAUGE_PROFILER_RUNTIME_VERDICTS_H
#define OFFGAUGE_PROFILER_RUNTIME_VERDICTS_H

#include "profiler/runtime/state.h"

/* From all that was seen, a verdict for each of the thread's loops by id. Also sets the sharing of their
 * uses. */
struct verdict *verdicts_reach(struct arena *arena, struct thread *thread);

/* How often a call went to code that was not instrumented and may matter; its site gives the effect. */
uint64_t outside_count(const struct call *call);

#endif
