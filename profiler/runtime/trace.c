#include "profiler/runtime/trace.h"

#include "profiler/runtime/dependence.h"
#include "profiler/runtime/views.h"

static void switch_array(struct thread *thread, struct probe *probe, struct tally *tally)
{
    probe->tally = tally;
    LIST_EACH (share, probe->shares) {
        if (share->tally == tally) {
            probe->share = share;
            return;
        }
    }
    probe->share = LIST_PUSH(&thread->arena, probe->shares);
    probe->share->tally = tally;
}

/* Adds the array to the calls that had not touched it. */
static void join_calls(struct thread *thread, struct tally *tally)
{
    for (uint32_t l = age_of(&thread->now, tally->touched_at).calls; l < thread->now.depth; l++) {
        struct level *level = level_at(thread, l);
        tally->levels[l] = (struct tally_level){.scratch = tally->born_at >= thread->now.call_start[l],
                                                .use = tally->levels[l].use};
        *LIST_PUSH(&thread->arena, level->touched) = tally;
    }
    tally->touched_at = thread->now.clock;
}

static inline void touch_cell(struct thread *thread, struct probe *probe, struct cell *cell, uint64_t bytes)
{
    const struct position *now = &thread->now;
    struct tally_level *levels = probe->tally->levels;
    struct age written = age_of(now, cell->written), read = age_of(now, cell->read);
    struct age touched = cell->written > cell->read ? written : read;
    uint8_t kind = probe->site->kind;
    cell_refresh(cell, touched);
    for (uint32_t l = touched.calls; l < now->depth; l++) {
        levels[l].bytes.touched += bytes;
        levels[l].bytes.exposed += kind == ACCESS_STORE ? 0 : bytes;
    }
    if (kind != ACCESS_STORE) {
        for (uint32_t l = read.calls; l < now->depth; l++)
            levels[l].bytes.read += bytes;
        cell_load(thread, cell, probe, written);
    }
    if (kind != ACCESS_LOAD) {
        for (uint32_t l = written.calls; l < now->depth; l++)
            levels[l].bytes.written += bytes;
        cell_store(thread, cell, probe, written, bytes);
    }
}

static inline void touch_cells(struct thread *thread, struct probe *probe, uint64_t offset, uint64_t bytes)
{
    struct view *view = probe->view;
    struct shadow *shadow = &view->shadow;
    uint32_t depth = thread->now.depth;
    /* Outside all loops, all that matters is whether this meets what a loop left behind. */
    if (!depth && !probe->tally->leftover_loops.count)
        return;
    if (depth && probe->tally->touched_at < thread->now.call_start[depth - 1])
        join_calls(thread, probe->tally);
    if (!shadow->directory || (offset | bytes) & ((1U << shadow->cell_log2) - 1))
        shadow_prepare(&thread->views->pool, shadow, view->extent.size, offset | bytes);
    uint32_t log2 = shadow->cell_log2;
    for (uint64_t i = offset >> log2, end = (offset + bytes) >> log2; i < end; i++) {
        struct cell *cell = shadow_cell(&thread->views->pool, shadow, i);
        if (cell->written < view->born_at && cell->read < view->born_at)
            *cell = (struct cell){0};
        touch_cell(thread, probe, cell, UINT64_C(1) << log2);
    }
}

/* Points the probe at the address's block, and returns the offset in it. */
static inline uint64_t locate(struct thread *thread, struct probe *probe, uintptr_t address)
{
    if (!view_holds(probe->view, address))
        probe->view = views_find(thread, address, true);
    if (probe->view->tally != probe->tally)
        switch_array(thread, probe, probe->view->tally);
    return address - probe->view->extent.base;
}

static inline void observe(struct thread *thread, struct probe *probe, uint64_t offset_in_block)
{
    int64_t offset = (int64_t)(probe->view->offset + offset_in_block);
    fit_observe(&probe->fit, &thread->now, offset);
    probe->recent[probe->traced++ % WINDOW_STEPS] = offset;
    probe->after = thread->level->last_child;
}

void trace_access(struct thread *thread, struct probe *probe, uintptr_t address, uint64_t bytes)
{
    uint64_t offset = locate(thread, probe, address);
    observe(thread, probe, offset);
    for (;;) {
        uint64_t room = probe->view->extent.size - offset, part = bytes < room ? bytes : room;
        probe->share->bytes += part;
        touch_cells(thread, probe, offset, part);
        if (part == bytes)
            return;
        address += part, bytes -= part;
        offset = locate(thread, probe, address);
    }
}

void trace_escape(struct thread *thread, struct probe *probe, uintptr_t address)
{
    observe(thread, probe, locate(thread, probe, address));
    leftovers_escape(probe->tally, probe);
}
