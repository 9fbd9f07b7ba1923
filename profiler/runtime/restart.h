#ifndef OFFGAUGE_PROFILER_RUNTIME_RESTART_H
#define OFFGAUGE_PROFILER_RUNTIME_RESTART_H

#include "profiler/runtime/state.h"

/* Sets everything that the thread has counted back to zero. It stays in the loops that it is in. */
void restart_counts(struct thread *thread);

/* Frees the thread itself. Its views must be gone. */
void restart_free(struct thread *thread);

#endif
