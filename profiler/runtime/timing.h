/* CPU times without a second run: counting code runs at about native speed, so its time is scaled to all the
 * work. Time spent tracing is never used, and no time decides anything. Integers only, so that the program's
 * floating-point flags stay as they are. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_TIMING_H
#define OFFGAUGE_PROFILER_RUNTIME_TIMING_H

#include "profiler/runtime/state.h"

/* Nanoseconds. */
uint64_t timing_now(void);

/* For the calling thread, as its counts start from zero. */
void timing_begin(struct thread *thread);

/* Shares a stretch's time among the pieces that ran in it, by their rough cost; `cycles` is the sum of that.
 */
void timing_share(const struct loop *loop, const count_list *before, uint64_t nanoseconds, uint64_t cycles);

/* `nodes` gives the index of each loop that ran. The share of its life that the thread spent queued for a
 * processor is taken off all the profile's times. */
void timing_export(struct arena *arena, const struct thread *thread, const uint32_t *nodes,
                   struct profile *profile);

#endif
