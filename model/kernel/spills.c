#include "model/kernel/spills.h"

#include "model/kernel/numbers.h"

enum { WORD_BYTES = 4 };

static double excess_words(const struct nest *nest, const struct grid *grid, uint32_t loop)
{
    return fmax(0, nest_loop_registers(&nest->loops.items[loop]) - grid->block.registers);
}

/* What is live across an inner loop is spilled outside it, unless that loop is short of registers itself. */
static double *words_by_loop(struct arena *arena, const struct nest *nest, const struct grid *grid)
{
    double *words = ARENA_NEW(arena, double, nest->loops.count);
    for (uint32_t i = nest->collapse - 1; i < nest->loops.count; i++) {
        double inside = 0;
        for (uint32_t child = i + 1; child < nest->loops.items[i].end; child = nest->loops.items[child].end)
            inside = fmax(inside, excess_words(nest, grid, child));
        words[i] = fmax(0, excess_words(nest, grid, i) - inside);
    }
    return words;
}

/* Local memory is interleaved by lane, so each request is coalesced. It stays in L1 as far as it fits. */
struct spills spills_measure(struct arena *arena, const struct nest *nest, const struct grid *grid)
{
    const struct target *target = nest->target;
    double words = excess_words(nest, grid, nest->collapse - 1),
           bytes = WORD_BYTES * (double)target->warp_width;
    double unit_bytes = words * bytes * grid->resident_blocks * grid->block_warps;
    double missed = 1 - fmin(1, ratio(target->l1_size, unit_bytes));
    double lines = ceil(bytes / target->line_size), sectors = missed * ceil(bytes / target->sector_size);
    double cycles = fmax(fmax(bytes / target->l1_width, lines / target->l1_tags), target->l1_request_cycles);
    return (struct spills){
        .words = words,
        .loop_words = words_by_loop(arena, nest, grid),
        .load = {.l1_cycles = cycles, .read_sectors = sectors, .waits = missed},
        .store = {.l1_cycles = cycles, .written_lines = missed * lines, .written_sectors = sectors},
        .resident_bytes = fmin(unit_bytes * target->compute_units, words * bytes * grid->warps)};
}
