#include "profiler/runtime/trace.h"

#include "profiler/runtime/budget.h"
#include "profiler/runtime/dependence.h"
#include "profiler/runtime/footprints.h"
#include "profiler/runtime/views.h"

enum { LONG_RANGE_BYTES = 256, SMALL_VARIABLE_BYTES = 1024 };

static void switch_array(struct thread *thread, struct probe *probe, struct tally *tally)
{
    if (probe->share)
        probe->share->left_at = probe->switched_at = probe->fit.observed_at + 1;
    probe->tally = tally;
    LIST_EACH (share, probe->shares) {
        if (share->tally == tally) {
            probe->share = share;
            return;
        }
    }
    probe->share = LIST_PUSH(&thread->arena, probe->shares);
    probe->share->tally = tally;
    for (struct loop *loop = probe->owner; loop && probe->shares.count > 1; loop = loop->parent)
        loop->swaps_arrays = true;
}

static inline void join_calls(struct thread *thread, struct tally *tally)
{
    if (thread->now.depth && tally->touched_at < thread->now.call_start[thread->now.depth - 1])
        footprints_join(thread, tally);
}

static inline level_mask trusted_levels(const struct thread *thread, const struct tally *tally)
{
    uint64_t unseen = tally->unseen_store_at > thread->blind_at ? tally->unseen_store_at : thread->blind_at;
    uint32_t blind = 0;
    while (blind < thread->now.depth && thread->now.iteration_start[blind] <= unseen)
        blind++;
    return (level_mask)~first_levels(blind);
}

static inline void touch_cell(struct thread *thread, struct probe *probe, struct cell *cell, uint8_t kind,
                              level_mask tested, uint64_t bytes)
{
    struct tally *tally = probe->tally;
    struct age written = age_of(&thread->now, cell->written), read = age_of(&thread->now, cell->read);
    struct age touched = cell->written > cell->read ? written : read;
    cell_refresh(cell, touched);
    if (kind != ACCESS_STORE)
        cell_load(thread, cell, probe, written, tested);
    if (kind != ACCESS_LOAD)
        cell_store(thread, cell, probe, written, tested);
    if (kind != ACCESS_STORE)
        footprint_from(tally, read.calls)->read += bytes;
    if (kind != ACCESS_LOAD)
        footprint_from(tally, written.calls)->written += bytes;
    footprint_from(tally, touched.calls)->touched += bytes;
    footprint_from(tally, touched.calls)->exposed += kind == ACCESS_STORE ? 0 : bytes;
}

__attribute__((always_inline)) static inline void touch_cells(struct thread *thread, struct probe *probe,
                                                              uint8_t kind, uint64_t offset, uint64_t bytes)
{
    struct view *view = probe->view;
    struct shadow *shadow = &view->shadow;
    /* Outside all loops, all that matters is whether this meets what a loop left behind. */
    if (!thread->now.depth && !probe->tally->leftover_loops.count)
        return;
    join_calls(thread, probe->tally);
    if (!shadow->directory || (offset | bytes) & ((1U << shadow->cell_log2) - 1))
        shadow_prepare(&thread->views->pool, shadow, view->extent.size, offset | bytes);
    level_mask tested = probe->tested & trusted_levels(thread, probe->tally);
    uint32_t log2 = shadow->cell_log2;
    for (uint64_t i = offset >> log2, end = (offset + bytes) >> log2; i < end; i++) {
        struct cell *cell = shadow_cell(&thread->views->pool, shadow, i);
        if (view->born_at && cell->written < view->born_at && cell->read < view->born_at)
            *cell = (struct cell){0};
        touch_cell(thread, probe, cell, kind, tested, UINT64_C(1) << log2);
    }
}

static void note_unseen(struct thread *thread, struct probe *probe)
{
    uint8_t kind = probe->site->kind;
    if (kind <= ACCESS_ATOMIC)
        join_calls(thread, probe->tally);
    if (kind != ACCESS_STORE && (probe->reads_earlier || !probe->traced || kind > ACCESS_ATOMIC))
        leftovers_escape(probe->tally, probe);
    if (kind == ACCESS_STORE || kind == ACCESS_ATOMIC || (kind == ACCESS_ESCAPE && probe->is_operand))
        probe->tally->unseen_store_at = thread->now.clock;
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

static void observe_first(struct thread *thread, struct probe *probe, int64_t offset)
{
    probe->lowest = probe->highest = offset;
    bool local =
        probe->tally->array->info.storage == STORAGE_STACK && probe->tally->capacity <= SMALL_VARIABLE_BYTES;
    if (!local && probe->site->kind <= ACCESS_ATOMIC)
        budget_note_irregular(thread, probe->tested & ~(probe->piece->site->conditional ? 0 : probe->affine));
}

/* A callee's load of a pointer or size is fixed for the compiler, but its caller may give it another each
 * time. */
static void check_fixed(struct thread *thread, const struct probe *probe)
{
    uint32_t outside = probe->piece->context->owners[0]->depth;
    for (uint32_t l = 0; l < outside; l++) {
        struct loop *loop = level_at(thread, l)->loop;
        if (probe->affine >> l & 1 && probe->fit.levels[l].latest)
            loop->unsteady = loop->irregular = true;
    }
}

__attribute__((always_inline)) static inline void observe(struct thread *thread, struct probe *probe,
                                                          uint64_t offset_in_block, uint64_t bytes)
{
    int64_t offset = (int64_t)(probe->view->offset + offset_in_block);
    if (!probe->traced)
        observe_first(thread, probe, offset);
    if (bytes != probe->length) {
        probe->resized_at = probe->fit.observed_at + 1;
        probe->length = bytes;
    }
    probe->lowest = offset < probe->lowest ? offset : probe->lowest;
    probe->highest = offset + (int64_t)bytes > probe->highest ? offset + (int64_t)bytes : probe->highest;
    fit_observe(&probe->fit, &thread->now, offset);
    probe->recent[probe->traced++ % WINDOW_STEPS] = offset;
    probe->after = thread->level->last_child;
    thread->spent.traced++;
    if (probe->site->locating)
        check_fixed(thread, probe);
}

/* A long copy or fill is one pattern, not a cell at a time. */
static void trace_long_range(struct thread *thread, struct probe *probe, uint64_t bytes)
{
    probe->share->bytes += bytes;
    probe->reads_earlier = true;
    note_unseen(thread, probe);
    for (struct level *level = thread->levels + 1; level <= thread->level; level++)
        level->incomplete = level->iteration_incomplete = true;
}

void trace_access(struct thread *thread, struct probe *probe, uintptr_t address, uint64_t bytes)
{
    uint64_t offset = locate(thread, probe, address);
    observe(thread, probe, offset, bytes);
    uint64_t unseen = bytes > LONG_RANGE_BYTES && !thread->exhaustive && !budget_allows_range(thread, bytes)
                          ? bytes - LONG_RANGE_BYTES
                          : 0;
    bytes -= unseen;
    for (;;) {
        uint64_t room = probe->view->extent.size - offset, part = bytes < room ? bytes : room;
        probe->share->bytes += part;
        touch_cells(thread, probe, probe->site->kind, offset, part);
        if (part == bytes)
            break;
        address += part, bytes -= part;
        offset = locate(thread, probe, address);
    }
    if (unseen)
        trace_long_range(thread, probe, unseen);
}

void trace_escape(struct thread *thread, struct probe *probe, uintptr_t address)
{
    observe(thread, probe, locate(thread, probe, address), 0);
    leftovers_escape(probe->tally, probe);
}

static void touch_lines(struct thread *thread, struct probe *probe, uint8_t kind, struct operand operand)
{
    for (uint64_t line = 0; line < operand.lines; line++) {
        uintptr_t address = operand.address + line * operand.step, end = address + operand.bytes;
        while (address < end) {
            uint64_t offset = locate(thread, probe, address), room = probe->view->extent.size - offset;
            uint64_t part = end - address < room ? end - address : room;
            touch_cells(thread, probe, kind, offset, part);
            address += part;
        }
    }
}

void trace_operand(struct thread *thread, struct probe *probe, struct operand operand)
{
    uint64_t bytes = operand.lines * operand.bytes;
    probe->is_operand = true;
    observe(thread, probe, locate(thread, probe, operand.address), 0);
    budget_note_irregular(thread, probe->tested);
    if (!thread->now.depth || !(thread->exhaustive || budget_allows_operand(thread, bytes))) {
        trace_long_range(thread, probe, 0);
        return;
    }
    if (operand.read)
        touch_lines(thread, probe, ACCESS_LOAD, operand);
    if (probe->site->kind == ACCESS_ESCAPE)
        touch_lines(thread, probe, ACCESS_STORE, operand);
}

void trace_unseen(struct thread *thread, struct probe *probe, uintptr_t address, uint64_t count)
{
    /* The block may be gone by now, or be on the stack of a function that has returned. */
    if (address && !view_holds(probe->view, address)) {
        struct view *view = views_find(thread, address, false);
        if (view && (!probe->traced || view->object))
            probe->view = view;
    }
    if (probe->view->tally && probe->view->extent.size && probe->view->tally != probe->tally)
        switch_array(thread, probe, probe->view->tally);
    if (!probe->tally) {
        if (probe->site->kind != ACCESS_LOAD)
            thread->blind_at = thread->now.clock;
        return;
    }
    probe->share->bytes += count * probe->length;
    note_unseen(thread, probe);
}
