#include "model/kernel/conflicts.h"

#include "model/kernel/numbers.h"

enum { ROW_BYTES = 1024 }; /* what one activation opens in a channel of memory */

/* From here up, lanes reach into several pages, and do not merely straddle two now and then. */
static const double SCATTERED_PAGES = 1.5;

/* Places that are all multiples of a large power of two apart fall into the same few channels. */
static double channel_crowding(const struct target *target, const struct lattice *lattice,
                               const double *iterations)
{
    double span = target->channel_span, run = lattice->members[0].bytes, period = INFINITY;
    for (uint32_t i = 0; i < lattice->dimension_count; i++) {
        uint64_t step = lattice->dimensions[i].step;
        double count = iterations[lattice->dimensions[i].level];
        if ((double)step <= fmax(run, span))
            run += (count - 1) * (double)step;
        else if (count > 1)
            period = fmin(period, (double)lowest_bit(step));
    }
    if (isinf(period))
        return 1;
    double used = ceil(run / span) * span, furthest = 0;
    for (uint32_t i = 1; i < lattice->member_count; i++)
        furthest =
            fmax(furthest, fabs(remainder(lattice->members[i].start - lattice->members[0].start, period)));
    return fmax(1, fmin(period, span * target->channel_conflict_limit) / (used + furthest));
}

/* A wave's warps drift apart as they loop, so only what holds for all their iterations counts. */
static double group_channels(const struct nest *nest, const struct grid *grid, const struct group *group)
{
    const struct target *target = nest->target;
    if (target->channel_conflict_limit == 0 || target->channel_span == 0 || group->leader->drawn_levels)
        return 1;
    double wave[PROFILE_LEVELS], iterations[PROFILE_LEVELS];
    grid_span(nest, grid, fmin(grid->blocks, grid->resident_blocks * target->compute_units), wave);
    group_iterations(nest, grid, group, (struct box){.threads = wave}, iterations);
    return channel_crowding(target, &group->lattice, iterations);
}

/* Memory serves together only what is asked for together: by some blocks, in the iterations that are in
 * flight. Writes wait in L2, so a thread's whole loop counts for them. */
static double row_factor(const struct nest *nest, const struct grid *grid,
                         const struct loop_schedule *schedules, const struct group *group, double blocks)
{
    const struct target *target = nest->target;
    double span[PROFILE_LEVELS];
    grid_span(nest, grid, blocks, span);
    struct box box = {.threads = span};
    const struct nest_loop *loop = &nest->loops.items[group->leader->loop];
    if (group->direction == DIRECTION_READ && !loop->threaded) {
        box.first_whole = loop->node->depth;
        box.more = schedules[group->leader->loop].in_flight - 1;
    }
    double rows = group_cover(nest, grid, group, box, ROW_BYTES).bytes / ROW_BYTES;
    double bytes = group_cover(nest, grid, group, box, target->dram_granule).bytes;
    return clamp(ratio(rows * target->dram_row_cost, bytes), 1,
                 fmax(1, target->dram_row_cost / target->dram_granule));
}

/* Neighbouring tiles run on different units and only roughly together, so a row that they share stays open
 * for some of them. The cost is taken half way between that of one block alone and that of one on each unit.
 */
static double group_rows(const struct nest *nest, const struct grid *grid,
                         const struct loop_schedule *schedules, const struct group *group)
{
    if (nest->target->dram_row_cost == 0)
        return 1;
    double together =
        row_factor(nest, grid, schedules, group, fmin(grid->blocks, nest->target->compute_units));
    return grid->block.dimensions == 1 ? together
                                       : sqrt(together * row_factor(nest, grid, schedules, group, 1));
}

struct array_conflicts *conflicts_measure(struct arena *arena, const struct nest *nest,
                                          const struct grid *grid, const struct loop_schedule *schedules,
                                          group_list groups)
{
    struct array_conflicts *arrays = ARENA_NEW(arena, struct array_conflicts, nest->arrays.count);
    double *moved = ARENA_NEW(arena, double, nest->arrays.count *DIRECTION_COUNT);
    LIST_EACH (group, groups) {
        size_t array = group->leader->array;
        if (nest->arrays.items[array].private_bytes > 0)
            continue;
        struct conflict *sum = &arrays[array].flows[group->direction];
        sum->channels += group->moved * group_channels(nest, grid, group);
        sum->rows += group->moved * group_rows(nest, grid, schedules, group);
        moved[array * DIRECTION_COUNT + group->direction] += group->moved;
    }
    for (size_t i = 0; i < nest->arrays.count * DIRECTION_COUNT; i++) {
        struct conflict *sum = &arrays[i / DIRECTION_COUNT].flows[i % DIRECTION_COUNT];
        *sum =
            (struct conflict){fmax(1, ratio(sum->channels, moved[i])), fmax(1, ratio(sum->rows, moved[i]))};
    }
    return arrays;
}

/* The bytes of the pages that a unit's warps use at one time. 0 for a stream, which stays long in each page.
 */
static double paged_bytes(const struct nest *nest, const struct grid *grid, const struct nest_access *access,
                          const struct scatter *scatter, const struct request_cost *cost)
{
    if (cost->pages < SCATTERED_PAGES)
        return 0;
    double lanes = cost->pages * nest->target->page_size * grid->resident_blocks * grid->block_warps;
    double allocated = nest->arrays.items[access->array].bytes;
    return fmin(access->irregular ? scatter->spread : lanes, allocated > 0 ? allocated : lanes);
}

void conflicts_translate(struct arena *arena, const struct nest *nest, const struct grid *grid,
                         const struct scatter *scatters, struct request_cost *costs)
{
    if (nest->target->tlb_reach == 0)
        return;
    double *arrays = ARENA_NEW(arena, double, nest->arrays.count), in_use = 0;
    for (size_t i = 0; i < nest->accesses.count; i++) {
        const struct nest_access *access = &nest->accesses.items[i];
        double more = paged_bytes(nest, grid, access, &scatters[i], &costs[i]) - arrays[access->array];
        arrays[access->array] += fmax(0, more);
        in_use += fmax(0, more);
    }
    double missed = 1 - fmin(1, nest->target->tlb_reach / fmax(1, in_use));
    for (struct request_cost *cost = costs; cost < costs + nest->accesses.count; cost++)
        if (cost->pages >= SCATTERED_PAGES) /* what hits in L1 needs none */
            cost->translations = missed * fmin(cost->pages, cost->read_sectors + cost->written_sectors);
}
