#include "profiler/runtime/dependence.h"

#include "profiler/runtime/views.h"

/* Past this, the oldest spans join, which can only make a loop look sequential. */
enum { LEFTOVER_SPANS = 1024 };

void dependence_set(struct loop *loop, enum cause cause, const char *subject, struct place first,
                    struct place second)
{
    if (!known_sequential(loop))
        loop->dependence =
            (struct verdict){PARALLELISM_SEQUENTIAL, EVIDENCE_OBSERVED, cause, subject, first, second};
}

static void blame(struct loop *loop, enum cause cause, const struct probe *first, const struct probe *second)
{
    if (known_sequential(loop))
        return;
    const struct probe *store = cause == CAUSE_WRITE_AFTER_READ ? second : first,
                       *other = store == first ? second : first;
    const char *name = store->site->variable[0] ? store->site->variable : other->site->variable;
    dependence_set(loop, cause, name[0] ? name : second->tally->array->info.name, first->site->place,
                   second->site->place);
}

void dependence_found(struct thread *thread, level_mask levels, enum cause cause, const struct probe *first,
                      const struct probe *second)
{
    EACH_LEVEL (l, levels)
        blame(level_at(thread, l)->loop, cause, first, second);
    thread->sequential |= levels;
}

void dependence_on_free(struct thread *thread, const struct shadow *shadow, const struct tally *tally)
{
    for (const struct chunk *chunk = shadow->chunks; chunk && thread->call->site; chunk = chunk->next) {
        for (const struct cell *cell = chunk->cells; cell != chunk->cells + CHUNK_CELLS; cell++) {
            bool read = cell->read > cell->written && cell->reader;
            struct age used = age_of(&thread->now, read ? cell->read : cell->written);
            if (used.carrier)
                dependence_set(level_at(thread, used.calls - 1)->loop,
                               read ? CAUSE_WRITE_AFTER_READ : CAUSE_WRITE_AFTER_WRITE,
                               tally->array->info.name,
                               thread->probes.items[read ? cell->reader : cell->writer]->site->place,
                               thread->call->site->place);
        }
    }
}

void cell_load_written(struct thread *thread, struct cell *cell, struct probe *probe, struct age written,
                       level_mask tested)
{
    level_mask current = first_levels(written.calls);
    level_mask flow = ((written.carrier | cell->accumulated) & tested) | (current & probe->steers);
    const struct probe *writer = thread->probes.items[cell->writer];
    if (flow & ~thread->sequential)
        dependence_found(thread, flow, CAUSE_READ_AFTER_WRITE, writer, probe);
    if (probe->site->locating)
        EACH_LEVEL (l, current & probe->affine)
            level_at(thread, l)->loop->unsteady = level_at(thread, l)->loop->irregular = true;
    if (writer && writer->overwrites & ~current) {
        probe->reads_earlier = true;
        leftovers_check(thread, cell, writer->overwrites & ~current, probe);
    }
}

static void note_overwrite(struct thread *thread, struct probe *probe, struct probe *writer, uint32_t l)
{
    struct tally_level *level = &probe->tally->levels[l];
    if (level->rewritten_in != thread->now.iteration_start[l]) {
        level->rewritten_in = thread->now.iteration_start[l];
        level->rewritten = 0;
    }
    level->rewritten += UINT64_C(1) << probe->view->shadow.cell_log2;
    level->scratch = level->overwritten = true;
    probe->overwrites |= 1U << l;
    writer->overwrites |= 1U << l;
    level_at(thread, l)->loop->leftover_store = probe;
}

void cell_store_again(struct thread *thread, struct cell *cell, struct probe *probe, struct age written,
                      level_mask tested)
{
    struct probe *writer = thread->probes.items[cell->writer];
    level_mask carrier = written.carrier & probe->tested;
    level_mask broken = cell->accumulated & ~probe->updates;
    /* Two kinds of update do not commute, so the earlier counts as an assignment. */
    if (writer->site->update != probe->site->update || writer->site->width != probe->site->width) {
        broken = cell->accumulated;
        cell->assigned |= writer->updates & probe->updates & first_levels(written.calls);
    }
    if (carrier & probe->updates & ~tested) {
        /* An unseen store may have given it a value of this iteration's own. */
    } else if (carrier & probe->updates & ~cell->assigned) {
        cell->accumulated |= carrier;
        probe->conflicts |= carrier;
        writer->conflicts |= carrier;
    } else if (carrier & (probe->updates | writer->updates) & (probe->updates | ~cell->assigned)) {
        broken |= carrier;
    } else if (carrier) {
        note_overwrite(thread, probe, writer, written.calls - 1);
    }
    probe->overwrites |= writer->overwrites & probe->tested & first_levels(written.calls);
    if (broken & tested & ~thread->sequential)
        dependence_found(thread, broken & tested,
                         probe->updates ? CAUSE_READ_AFTER_WRITE : CAUSE_WRITE_AFTER_WRITE, writer, probe);
}

void leftovers_note(struct thread *thread, struct tally *tally)
{
    uint32_t l = thread->now.depth - 1;
    struct loop *loop = thread->level->loop;
    bool whole = !thread->level->incomplete;
    struct time_span span = {thread->now.call_start[l],
                             whole ? thread->now.iteration_start[l] : thread->now.clock + 1,
                             thread->now.clock};
    if (known_sequential(loop))
        return;
    if (loop->leftovers.count == LEFTOVER_SPANS) {
        struct time_span *spans = loop->leftovers.items;
        spans[0] = (struct time_span){spans[0].start, spans[LEFTOVER_SPANS / 2].end,
                                      spans[LEFTOVER_SPANS / 2].closed};
        memmove(spans + 1, spans + LEFTOVER_SPANS / 2 + 1, (LEFTOVER_SPANS / 2 - 1) * sizeof *spans);
        loop->leftovers.count = LEFTOVER_SPANS / 2;
    }
    *LIST_PUSH(&thread->arena, loop->leftovers) = span;
    LIST_EACH (listed, tally->leftover_loops)
        if (*listed == loop)
            return;
    *LIST_PUSH(&thread->arena, tally->leftover_loops) = loop;
}

static bool left_over(const struct loop *loop, uint64_t written, uint64_t unseen_store_at)
{
    for (size_t i = loop->leftovers.count; i > 0 && written < loop->leftovers.items[i - 1].end; i--)
        if (written >= loop->leftovers.items[i - 1].start)
            return unseen_store_at <= loop->leftovers.items[i - 1].closed;
    return false;
}

void leftovers_check(struct thread *thread, const struct cell *cell, level_mask levels,
                     const struct probe *load)
{
    const struct probe *store = thread->probes.items[cell->writer];
    for (struct loop *loop = store->owner; loop->parent; loop = loop->parent)
        if (levels >> (loop->depth - 1) & 1 && !known_sequential(loop) &&
            left_over(loop, cell->written, load->tally->unseen_store_at))
            blame(loop, CAUSE_WRITE_AFTER_WRITE, store, load);
}

void leftovers_escape(struct tally *tally, const struct probe *reader)
{
    LIST_EACH (each, tally->leftover_loops) {
        struct loop *loop = *each;
        uint64_t closed = loop->leftovers.items[loop->leftovers.count - 1].closed;
        bool replaced = tally->born_at > closed ||
                        (tally->unseen_store_at > closed && reader->site->kind <= ACCESS_ATOMIC);
        if (!replaced && !loop_contains(loop, reader->owner) && loop->leftover_store)
            blame(loop, CAUSE_WRITE_AFTER_WRITE, loop->leftover_store, reader);
    }
}
