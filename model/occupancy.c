#include "model/occupancy.h"

static uint64_t divide_up(uint64_t count, uint64_t size)
{
    return (count + size - 1) / size;
}

static uint64_t warps_by_registers(const struct target *target, uint32_t registers_per_thread)
{
    if (registers_per_thread > target->max_registers_per_thread)
        return 0;
    uint64_t granules =
        divide_up((uint64_t)registers_per_thread * target->warp_width, target->register_granule);
    uint64_t per_scheduler = target->registers_per_unit / target->schedulers_per_unit;
    return per_scheduler / (granules * target->register_granule) * target->schedulers_per_unit;
}

struct occupancy occupancy_compute(const struct target *target, uint32_t threads_per_block,
                                   uint32_t registers_per_thread)
{
    uint64_t warps = divide_up(threads_per_block, target->warp_width);
    uint64_t most_warps = target->max_threads_per_unit / target->warp_width;
    const uint64_t blocks[] = {
        [OCCUPANCY_WARPS] = threads_per_block > target->max_threads_per_block ? 0 : most_warps / warps,
        [OCCUPANCY_BLOCKS] = target->max_blocks_per_unit,
        [OCCUPANCY_REGISTERS] = warps_by_registers(target, registers_per_thread) / warps,
    };
    enum occupancy_limit limit = OCCUPANCY_WARPS;
    for (size_t i = 1; i < ARRAY_LENGTH(blocks); i++)
        if (blocks[i] < blocks[limit])
            limit = (enum occupancy_limit)i;
    return (struct occupancy){(uint32_t)blocks[limit], (double)(blocks[limit] * warps) / (double)most_warps,
                              limit};
}
