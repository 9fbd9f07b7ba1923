/* Records all that a few calls of each loop did, for loops whose calls differ. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_SAMPLES_H
#define OFFGAUGE_PROFILER_RUNTIME_SAMPLES_H

#include "profiler/runtime/state.h"

/* Copies the counters of the loop's pieces. Pieces that appear later were at zero. */
void snapshot_take(struct thread *thread, const struct loop *loop, count_list *snapshot);

static inline uint64_t count_since(const struct loop *loop, const count_list *snapshot, size_t piece)
{
    return *loop->pieces.items[piece]->count - (piece < snapshot->count ? snapshot->items[piece] : 0);
}

void samples_begin_call(struct thread *thread, struct level *level);
/* After the call's footprints are final. */
void samples_end_call(struct thread *thread, struct level *level);

/* Copies them, with the runtime's own ids for indices. */
void samples_export(struct arena *arena, const struct loop *loop, struct node *node);

#endif
