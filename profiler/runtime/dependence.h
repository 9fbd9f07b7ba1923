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

/* Call at the end of a loop's call, for each array that its iterations overwrote. */
void leftovers_note(struct thread *thread, struct tally *tally);
/* The cell was last written by a store that overwrites in `levels`, whose calls have ended. */
void leftovers_check(struct thread *thread, const struct cell *cell, level_mask levels,
                     const struct probe *load);
void leftovers_escape(struct tally *tally, const struct probe *escape);

static inline void cell_refresh(struct cell *cell, struct age touched)
{
    level_mask current = first_levels(touched.calls);
    cell->exposed &= current;
    cell->needed = (cell->needed & current) | (cell->exposed & touched.carrier);
    cell->assigned &= current;
    cell->accumulated &= current;
}

static inline void cell_load(struct thread *thread, struct cell *cell, const struct probe *probe,
                             struct age written)
{
    level_mask current = first_levels(written.calls), tested = probe->tested & ~probe->updates;
    const struct probe *writer = thread->probes.items[cell->writer];
    if (writer) {
        level_mask flow = (written.carrier | cell->accumulated | (current & probe->steers)) & tested;
        if (flow)
            dependence_found(thread, flow, CAUSE_READ_AFTER_WRITE, writer, probe);
        if (writer->overwrites & ~current)
            leftovers_check(thread, cell, writer->overwrites & ~current, probe);
    }
    if (tested & ~cell->assigned & ~cell->exposed) {
        cell->exposed |= tested & ~cell->assigned;
        cell->reader = probe->id;
    }
    cell->read = thread->now.clock;
}

/* For a cell that an earlier iteration wrote, or several updated. */
void cell_store_again(struct thread *thread, struct cell *cell, struct probe *probe, struct age written,
                      uint64_t bytes);

static inline void cell_store(struct thread *thread, struct cell *cell, struct probe *probe,
                              struct age written, uint64_t bytes)
{
    if (cell->needed & probe->tested)
        dependence_found(thread, cell->needed & probe->tested, CAUSE_WRITE_AFTER_READ,
                         thread->probes.items[cell->reader], probe);
    if (written.calls)
        cell_store_again(thread, cell, probe, written, bytes);
    cell->assigned |= first_levels(thread->now.depth) & ~probe->updates;
    cell->writer = probe->id;
    cell->written = thread->now.clock;
}

#endif
