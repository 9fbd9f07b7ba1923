/* The distinct bytes of each array that a call touched: counted where it was traced whole, and else worked
 * out from its boxes. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_FOOTPRINTS_H
#define OFFGAUGE_PROFILER_RUNTIME_FOOTPRINTS_H

#include "profiler/runtime/boxes.h"

/* Adds the array to the calls under way that had not touched it. */
void footprints_join(struct thread *thread, struct tally *tally);

/* Counts bytes that are new to the calls from level `from` inwards; `from` may be past the innermost. */
static inline struct footprint *footprint_from(struct tally *tally, uint32_t from)
{
    return &tally->fresh[from];
}

/* These three are for the innermost level, as its call ends. The first sets each touched array's bytes to
 * what was traced, the second raises them to what must have run, and the third adds them to the loop. */
void footprints_collect(struct thread *thread);
void footprints_estimate(struct arena *arena, struct thread *thread, box_list boxes);
void footprints_record(struct thread *thread);

/* Scales the totals of the calls that were recorded to all calls. */
void footprints_export(struct arena *arena, const struct loop *loop, struct node *node);

#endif
