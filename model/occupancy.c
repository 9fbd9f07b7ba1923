#include "model/occupancy.h"

static uint64_t divide_up(uint64_t count, uint64_t size)
{
    return count / size + (count % size != 0);
}

static uint64_t round_up(uint64_t count, uint64_t size)
{
    return divide_up(count, size) * size;
}

static uint64_t warps_in(const struct target *target, struct block_needs block)
{
    return divide_up(block.threads, target->warp_width);
}

static uint32_t warp_slots(const struct target *target)
{
    return target->max_threads_per_unit / target->warp_width;
}

/* These two are for a block within the device's limits. */
static uint64_t warp_registers(const struct target *target, struct block_needs block)
{
    return round_up(block.registers_per_thread * target->warp_width, target->register_granule);
}

static uint64_t block_shared_bytes(const struct target *target, struct block_needs block)
{
    return round_up(block.shared_bytes + target->shared_reserved, target->shared_granule);
}

static uint32_t blocks_by_warps(const struct target *target, struct block_needs block)
{
    if (block.threads == 0 || block.threads > target->max_threads_per_block)
        return 0;
    return (uint32_t)(warp_slots(target) / warps_in(target, block));
}

static uint32_t blocks_by_slots(const struct target *target, struct block_needs block)
{
    bool limited = block.shared_bytes && target->max_sharing_blocks &&
                   target->max_sharing_blocks < target->max_blocks_per_unit;
    return limited ? target->max_sharing_blocks : target->max_blocks_per_unit;
}

static uint32_t blocks_by_registers(const struct target *target, struct block_needs block)
{
    if (block.registers_per_thread > target->max_registers_per_thread)
        return 0;
    uint64_t registers = warp_registers(target, block), warps = warps_in(target, block);
    if (registers == 0 || warps == 0)
        return OCCUPANCY_UNLIMITED;
    uint64_t per_scheduler = target->registers_per_unit / target->schedulers_per_unit;
    return (uint32_t)(per_scheduler / registers * target->schedulers_per_unit / warps);
}

static uint32_t blocks_by_shared_memory(const struct target *target, struct block_needs block)
{
    if (block.shared_bytes > target->max_shared_per_block)
        return 0;
    uint64_t bytes = block_shared_bytes(target, block);
    return bytes ? (uint32_t)(target->shared_per_unit / bytes) : OCCUPANCY_UNLIMITED;
}

struct occupancy occupancy_of(const struct target *target, struct block_needs block)
{
    struct occupancy result = {.blocks_by = {
                                   [OCCUPANCY_WARPS] = blocks_by_warps(target, block),
                                   [OCCUPANCY_BLOCKS] = blocks_by_slots(target, block),
                                   [OCCUPANCY_REGISTERS] = blocks_by_registers(target, block),
                                   [OCCUPANCY_SHARED_MEMORY] = blocks_by_shared_memory(target, block),
                               }};
    for (enum occupancy_limit limit = 0; limit < OCCUPANCY_LIMIT_COUNT; limit++)
        if (result.blocks_by[limit] < result.blocks_by[result.limited_by])
            result.limited_by = limit;
    result.blocks_per_unit = result.blocks_by[result.limited_by];
    result.warps_per_unit = (uint32_t)(result.blocks_per_unit * warps_in(target, block));
    result.warp_share = (double)result.warps_per_unit / warp_slots(target);
    return result;
}

struct occupancy occupancy_compute(const struct target *target, uint32_t threads_per_block,
                                   uint32_t registers_per_thread)
{
    return occupancy_of(target, (struct block_needs){threads_per_block, registers_per_thread, 0});
}

size_t occupancy_best(const struct target *target, const struct block_needs *blocks, size_t count)
{
    size_t best = 0;
    for (size_t i = 1; i < count; i++) {
        uint32_t warps = occupancy_of(target, blocks[i]).warps_per_unit;
        uint32_t most = occupancy_of(target, blocks[best]).warps_per_unit;
        if (warps > most || (warps == most && blocks[i].threads < blocks[best].threads))
            best = i;
    }
    return best;
}

uint64_t occupancy_cooperative_grid(const struct target *target, struct block_needs block)
{
    if (!target->cooperative_launch)
        return 0;
    return (uint64_t)occupancy_of(target, block).blocks_per_unit * target->compute_units;
}

/* Each block deals its warps to the schedulers in turn, and the second begins where the first stopped. */
static bool registers_hold_both(const struct target *target, struct block_needs one, struct block_needs other)
{
    uint64_t schedulers = target->schedulers_per_unit;
    uint64_t first = warps_in(target, one), both = first + warps_in(target, other);
    for (uint64_t scheduler = 0; scheduler < schedulers; scheduler++) {
        uint64_t of_first = first / schedulers + (scheduler < first % schedulers);
        uint64_t of_both = both / schedulers + (scheduler < both % schedulers);
        if (of_first * warp_registers(target, one) + (of_both - of_first) * warp_registers(target, other) >
            target->registers_per_unit / schedulers)
            return false;
    }
    return true;
}

enum unit_sharing occupancy_sharing(const struct target *target, struct block_needs one,
                                    struct block_needs other)
{
    if (!target->concurrent_kernels || target->max_blocks_per_unit < 2)
        return UNIT_SHARING_DEVICE;
    if (!occupancy_of(target, one).blocks_per_unit || !occupancy_of(target, other).blocks_per_unit)
        return UNIT_SHARING_CANNOT_RUN;
    if (warps_in(target, one) + warps_in(target, other) > warp_slots(target))
        return UNIT_SHARING_WARPS;
    if (!registers_hold_both(target, one, other))
        return UNIT_SHARING_REGISTERS;
    if (block_shared_bytes(target, one) + block_shared_bytes(target, other) > target->shared_per_unit)
        return UNIT_SHARING_SHARED_MEMORY;
    return UNIT_SHARING_POSSIBLE;
}
