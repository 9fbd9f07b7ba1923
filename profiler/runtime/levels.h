/* The stack of loops that a thread is in, and what is noted as calls and iterations begin and end. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_LEVELS_H
#define OFFGAUGE_PROFILER_RUNTIME_LEVELS_H

#include "profiler/runtime/state.h"

/* The thread must be in the loop's parent. */
void level_push(struct thread *thread, struct loop *loop);
/* At the innermost loop's header. Returns 0 to trace the iteration, or how many to run in counting code. */
uint64_t level_iterate(struct thread *thread);
void level_pop(struct thread *thread);

/* Ends the loops inside `loop`, which an exception, longjmp or exit has left. Returns false, having done
 * nothing, if the thread is not in `loop` at all, as after a switch to another stack. */
bool levels_unwind(struct thread *thread, const struct loop *loop);

/* The bodies begun in the level's current call. */
static inline uint64_t level_trips(const struct level *level)
{
    return *level->loop->iterations - level->iterations_before;
}

#endif
