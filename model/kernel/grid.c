#include "model/kernel/grid.h"

#include "model/kernel/numbers.h"

enum {
    USUAL_BLOCK = 256,
    SMALLEST_DEFAULT_BLOCK = 64,
    WANTED_BLOCKS_PER_UNIT = 4, /* a default block shrinks until each unit has these, to even out the load */
    WAVES_IN_STEP = 4, /* after these, blocks no longer start together, and the tail is half a wave */
};

static double threaded_trips(const struct launch *launch, uint32_t loop)
{
    return fmax(1, round(launch_trips(launch, loop)));
}

static uint32_t default_block(const struct nest *nest, const struct launch *launch)
{
    const struct target *target = nest->target;
    double threads = 1;
    for (uint32_t i = 0; i < nest->collapse; i++)
        threads *= threaded_trips(launch, i);
    uint32_t size = USUAL_BLOCK;
    while (
        size > target->max_threads_per_block ||
        (size > target->warp_width && occupancy_compute(target, size, nest->registers).blocks_per_unit == 0))
        size /= 2;
    /* A reduction pays an atomic for each block. */
    while (!nest->reduces_whole_grid && size > SMALLEST_DEFAULT_BLOCK && size > target->warp_width &&
           threads < (double)size * WANTED_BLOCKS_PER_UNIT * target->compute_units)
        size /= 2;
    return size;
}

static bool check_block(const struct nest *nest, const struct block_shape *shape, struct error *error)
{
    const struct target *target = nest->target;
    double threads = (double)shape->size[0] * shape->size[1] * shape->size[2];
    if (threads > target->max_threads_per_block) {
        error_set(error, "a block of %.0f threads is too large for %s", threads, target->name);
        return error_hint(error, "it allows at most %u; leave out block= for a default",
                          target->max_threads_per_block);
    }
    for (uint32_t i = nest->collapse; i < 3; i++)
        if (shape->size[i] > 1) {
            error_set(error, "the block has %u dimensions, but collapse is %u", i + 1, nest->collapse);
            return error_hint(error, "each dimension needs a loop: add collapse=%u, or drop one", i + 1);
        }
    return true;
}

bool block_shape_choose(const struct nest *nest, const struct launch *launch, const uint32_t wanted[3],
                        struct block_shape *shape, struct error *error)
{
    *shape = (struct block_shape){.size = {1, 1, 1}, .dimensions = 1, .registers = nest->registers};
    if (!wanted[0] && !wanted[1] && !wanted[2])
        shape->size[0] = default_block(nest, launch);
    for (uint32_t i = 0; i < 3; i++)
        if (wanted[i]) {
            shape->size[i] = wanted[i];
            shape->dimensions = i < nest->collapse ? i + 1 : nest->collapse;
        }
    if (!check_block(nest, shape, error))
        return false;
    shape->threads = shape->size[0] * shape->size[1] * shape->size[2];
    for (; shape->registers > 0; shape->registers--) {
        shape->occupancy = occupancy_compute(nest->target, shape->threads, shape->registers);
        if (shape->occupancy.blocks_per_unit > 0)
            return true;
    }
    error_set(error, "a block of %u threads does not fit a unit of %s", shape->threads, nest->target->name);
    return error_hint(error,
                      "try a smaller block, or check the target's registers_per_unit and register_granule");
}

/* The threaded loop at a place in the grid's order. */
static uint32_t loop_at(const struct nest *nest, uint32_t from_inside)
{
    uint32_t outer = nest->collapse - from_inside;
    return from_inside == 0 ? nest->across_lanes : outer - (outer <= nest->across_lanes);
}

/* The dimension of the block that it lies along. */
static uint32_t dimension_of(const struct block_shape *block, uint32_t from_inside)
{
    return block->dimensions == 1 ? 0 : from_inside < 2 ? from_inside : 2;
}

/* In a block whose threads lie within the grid for the first `inside` places along each dimension. */
static double warps_inside(const struct block_shape *block, const uint32_t inside[3], uint32_t warp_width)
{
    uint32_t warps = 0, next = 0;
    for (uint32_t z = 0; z < inside[2]; z++)
        for (uint32_t y = 0; y < inside[1]; y++) {
            uint32_t start = (z * block->size[1] + y) * block->size[0];
            uint32_t first = start / warp_width, end = (start + inside[0] - 1) / warp_width + 1;
            warps += end - (first > next ? first : next);
            next = end;
        }
    return warps;
}

/* Along each dimension a block is either one of the full ones or the last. */
static void count_warps(struct grid *grid, uint32_t warp_width)
{
    for (unsigned last = 0; last < 8; last++) {
        uint32_t inside[3];
        double blocks = 1;
        for (int i = 0; i < 3; i++) {
            double size = grid->block.size[i];
            bool is_last = last >> i & 1;
            inside[i] =
                (uint32_t)(is_last ? clamp(grid->size[i] - (grid->tiles[i] - 1) * size, 1, size) : size);
            blocks *= is_last ? 1 : grid->tiles[i] - 1;
        }
        double warps = blocks > 0 ? warps_inside(&grid->block, inside, warp_width) : 0;
        grid->warps += blocks * warps;
        grid->block_warps = fmax(grid->block_warps, warps);
    }
}

static void count_waves(const struct nest *nest, struct grid *grid)
{
    double units = nest->target->compute_units;
    grid->unit_blocks = ceil(grid->blocks / units);
    grid->resident_blocks = fmin(grid->unit_blocks, grid->block.occupancy.blocks_per_unit);
    double waves = grid->unit_blocks / grid->resident_blocks;
    grid->waves = waves <= WAVES_IN_STEP ? ceil(waves) : fmax(WAVES_IN_STEP + 1, waves + 0.5);
    grid->started_blocks =
        nest->reduces_whole_grid ? fmin(grid->blocks, grid->resident_blocks * units) : grid->blocks;
}

struct grid grid_lay_out(const struct nest *nest, const struct launch *launch,
                         const struct block_shape *block)
{
    struct grid grid = {.block = *block, .size = {1, 1, 1}, .threads = 1, .blocks = 1};
    for (uint32_t i = 0; i < nest->collapse; i++) {
        /* No nest has more iterations than a profile can count. */
        grid.trips[i] = fmin(threaded_trips(launch, i), ceil(0x1p64 / grid.threads));
        grid.threads *= grid.trips[i];
    }
    for (uint32_t i = 0; i < nest->collapse; i++)
        grid.size[dimension_of(block, i)] *= grid.trips[loop_at(nest, i)];
    for (int i = 0; i < 3; i++) {
        grid.tiles[i] = ceil(grid.size[i] / block->size[i]);
        grid.blocks *= grid.tiles[i];
    }
    count_warps(&grid, nest->target->warp_width);
    count_waves(nest, &grid);
    return grid;
}

bool grid_locate(const struct nest *nest, const struct grid *grid, double block, uint32_t thread,
                 uint64_t *iterations)
{
    uint64_t place[3], rest = whole(block);
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        uint64_t tiles = whole(grid->tiles[i]);
        place[i] = rest % tiles * grid->block.size[i] + thread % grid->block.size[i];
        inside = inside && (double)place[i] < grid->size[i];
        rest /= tiles;
        thread /= grid->block.size[i];
    }
    for (uint32_t i = 0; i < nest->collapse; i++) {
        uint32_t loop = loop_at(nest, i);
        uint64_t *along = &place[dimension_of(&grid->block, i)], trips = whole(grid->trips[loop]);
        iterations[loop] = *along % trips;
        *along /= trips;
    }
    return inside && thread == 0;
}

void grid_span(const struct nest *nest, const struct grid *grid, double blocks, double *iterations)
{
    double span[3];
    for (int i = 0; i < 3; i++) {
        span[i] = fmin(fmax(1, blocks) * grid->block.size[i], grid->size[i]);
        blocks /= grid->tiles[i];
    }
    for (uint32_t i = 0; i < nest->collapse; i++) {
        uint32_t loop = loop_at(nest, i);
        double *along = &span[dimension_of(&grid->block, i)];
        iterations[loop] = clamp(*along, 1, grid->trips[loop]);
        *along /= grid->trips[loop];
    }
}
