/* Decides which iterations to trace. It counts events (accesses, iterations and calls) and reads no clock, so
 * every run of a program decides the same.
 *
 * Some tracing is routine: the first iterations of every traced call, which show its patterns, and one more
 * now and then. A loop skips iterations until that costs a small share of the work. The rest is chosen, from
 * fixed allowances: each loop's first events, whole calls of loops that patterns do not describe, and
 * windows. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_BUDGET_H
#define OFFGAUGE_PROFILER_RUNTIME_BUDGET_H

#include "profiler/runtime/state.h"

void budget_begin_call(struct thread *thread, struct level *level);
/* At the header, with the index up to date. Returns 0 to trace this iteration, or how many to skip. */
uint64_t budget_iteration(struct thread *thread, struct level *level);
void budget_end_call(struct thread *thread, struct level *level);

/* Whether the level may record a window. */
bool budget_allows_samples(const struct thread *thread, const struct level *level);
/* Whether the loop may work out the footprints of a call that is only a sample. */
bool budget_allows_estimate(const struct loop *loop);

/* Whether a copy or fill of this length is traced cell by cell; if so, it is paid for. */
bool budget_allows_range(struct thread *thread, uint64_t bytes);
/* Likewise for an array that BLAS is given. */
bool budget_allows_operand(struct thread *thread, uint64_t bytes);

/* Whether a recursive function has been traced enough, and should run in its counting version. */
bool budget_skips_recursion(struct thread *thread, struct context *context);

/* Ask for whole iterations: of loops whose accesses are not affine, or in which code has run untraced that
 * was never seen traced. */
void budget_note_irregular(struct thread *thread, level_mask levels);
void budget_note_novelty(struct thread *thread);

/* The events of the level's current call, traced or not. */
static inline uint64_t call_work(const struct thread *thread, const struct level *level)
{
    return thread->spent.traced + thread->spent.skipped - level->at_call.traced - level->at_call.skipped;
}

#endif
