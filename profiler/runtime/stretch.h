/* A stretch of the run spent in counting code. Afterwards its counters tell what ran: which arrays it may
 * have changed, and whose time it was. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_STRETCH_H
#define OFFGAUGE_PROFILER_RUNTIME_STRETCH_H

#include "profiler/runtime/state.h"

/* Within the innermost level: of its own iterations, or else one call inside the current iteration. */
void stretch_open(struct thread *thread, bool own_iterations);
void stretch_close(struct thread *thread);

#endif
