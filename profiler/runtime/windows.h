/* Records runs of neighbouring iterations, as the lanes of a warp would take them. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_WINDOWS_H
#define OFFGAUGE_PROFILER_RUNTIME_WINDOWS_H

#include "profiler/runtime/state.h"

void windows_begin_iteration(struct thread *thread, struct level *level);
void windows_end_iteration(struct thread *thread, struct level *level);
void windows_end_call(struct level *level);

/* The iterations from `index` to the next window; UINT64_MAX if none is wanted. */
uint64_t windows_distance(const struct loop *loop, uint64_t index);
/* The iterations from `from` up to `to` ran in counting code. */
void windows_skip(struct loop *loop, uint64_t from, uint64_t to);

/* Copies what they show of differences between lanes, with the runtime's own ids for indices. */
void windows_export(struct arena *arena, const struct thread *thread, const struct loop *loop,
                    struct node *node);

#endif
