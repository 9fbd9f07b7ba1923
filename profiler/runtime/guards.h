/* Finds the conditions that only pick a range of a loop's iterations, such as `if (j > k)`. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_GUARDS_H
#define OFFGAUGE_PROFILER_RUNTIME_GUARDS_H

#include "profiler/runtime/state.h"

struct guard {
    const uint64_t *count;
    uint64_t count_before; /* when the iteration began */
    uint64_t first, runs;  /* in this call */
    bool broken, skipped_some;
    struct fit first_fit, last_fit;
};

void guards_begin_call(struct thread *thread, struct loop *loop);
void guards_end_iteration(struct loop *loop, uint64_t index);
void guards_end_call(struct thread *thread, struct loop *loop);

/* Accepts NULL. */
void guard_export(struct arena *arena, const struct guard *guard, struct segment *segment);

#endif
