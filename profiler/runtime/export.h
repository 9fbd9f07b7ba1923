#ifndef OFFGAUGE_PROFILER_RUNTIME_EXPORT_H
#define OFFGAUGE_PROFILER_RUNTIME_EXPORT_H

#include "profiler/runtime/state.h"

/* What the thread has counted, without the code that never ran. The profile borrows from the thread. Call it
 * outside all loops, with the process's lock held. */
struct profile export_thread(struct arena *arena, struct thread *thread);

#endif
