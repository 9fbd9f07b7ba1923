/* Records runs of neighbouring iterations, as the lanes of a warp would take them. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_WINDOWS_H
#define OFFGAUGE_PROFILER_RUNTIME_WINDOWS_H

#include "profiler/runtime/state.h"

void windows_begin_iteration(struct thread *thread, struct level *level);
void windows_end_iteration(struct thread *thread, struct level *level);
void windows_end_call(struct thread *thread, struct level *level);

/* Copies what they show of differences between lanes, with the runtime's own ids for indices. */
void windows_export(struct arena *arena, const struct thread *thread, const struct loop *loop,
                    struct node *node);

#endif
