/* What one access to one cell means for the loops around it.
 *
 * Two iterations may both write a cell and still be independent, in two cases. Updates by one operation can
 * go in any order, as long as nobody looks at the value in between. And storage is scratch if each iteration
 * writes all that it then reads, and nothing but the last iteration's values is read afterwards. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_DEPENDENCE_H
#define OFFGAUGE_PROFILER_RUNTIME_DEPENDENCE_H

#include "profiler/runtime/shadow.h"

/* How an earlier time stands to the loops that are running. */
struct age {
    uint32_t calls;     /* the levels, from the outermost, whose current call had begun by then */
    level_mask carrier; /* the one among them that was in an earlier iteration, if any */
};

static inline struct age age_of(const struct position *now, uint64_t time)
{
    uint32_t calls = now->depth;
    while (calls && time < now->call_start[calls - 1])
        calls--;
    return (struct age){calls, calls && time < now->iteration_start[calls - 1] ? 1U << (calls - 1) : 0};
}

/* Keeps the first that each loop is given. */
void dependence_found(struct thread *thread, level_mask levels, enum cause cause, const struct probe *first,
                      const struct probe *second);
void dependence_set(struct loop *loop, enum cause cause, const char *subject, struct place first,
                    struct place second);

/* The call that was traced last frees a block, which must wait for the iterations that used it. */
void dependence_on_free(struct thread *thread, const struct shadow *shadow, const struct tally *tally);

/* At the end of a loop's call: early iterations may have left values in an array that later ones overwrote.
 */
void leftovers_note(struct thread *thread, struct tally *tally);
/* The cell was last written by a store that overwrites in `levels`, whose calls have ended. */
void leftovers_check(struct thread *thread, const struct cell *cell, level_mask levels,
                     const struct probe *load);
/* Any of the array may have been read, where we could not see. */
void leftovers_escape(struct tally *tally, const struct probe *reader);

static inline void cell_refresh(struct cell *cell, struct age touched)
{
    level_mask current = first_levels(touched.calls), exposed = cell->exposed & current;
    level_mask needed = cell->needed & current, assigned = cell->assigned & current,
               accumulated = cell->accumulated & current;
    cell->exposed = exposed;
    cell->needed = needed | (exposed & touched.carrier);
    cell->assigned = assigned;
    cell->accumulated = accumulated;
}

/* The rare cases of cell_load. */
void cell_load_written(struct thread *thread, struct cell *cell, struct probe *probe, struct age written,
                       level_mask tested);

/* `tested`: the probe's levels, less those in whose current iteration a store may have gone unseen. */
static inline void cell_load(struct thread *thread, struct cell *cell, struct probe *probe,
                             struct age written, level_mask tested)
{
    tested &= ~probe->updates;
    bool carried = (written.carrier | cell->accumulated) & ~thread->sequential;
    if (carried || probe->steers || probe->site->locating || probe->tally->leftover_loops.count)
        cell_load_written(thread, cell, probe, written, tested);
    probe->reads_earlier |= !written.calls;
    if (tested & ~cell->assigned & ~cell->exposed) {
        cell->exposed |= tested & ~cell->assigned;
        cell->reader = probe->id;
    }
    cell->read = thread->now.clock;
}

/* For a cell that was written during a call that is under way. */
void cell_store_again(struct thread *thread, struct cell *cell, struct probe *probe, struct age written,
                      level_mask tested);

static inline void cell_store(struct thread *thread, struct cell *cell, struct probe *probe,
                              struct age written, level_mask tested)
{
    if (cell->needed & probe->tested & ~thread->sequential)
        dependence_found(thread, cell->needed & probe->tested, CAUSE_WRITE_AFTER_READ,
                         thread->probes.items[cell->reader], probe);
    if (written.calls)
        cell_store_again(thread, cell, probe, written, tested);
    cell->assigned |= first_levels(thread->now.depth) & ~probe->updates;
    cell->writer = probe->id;
    cell->written = thread->now.clock;
}

#endif
