/* How many blocks of one kernel fit on one unit at once. No I/O, no allocation. */
#ifndef OFFGAUGE_MODEL_OCCUPANCY_H
#define OFFGAUGE_MODEL_OCCUPANCY_H

#include "model/target.h"

enum occupancy_limit { OCCUPANCY_WARPS, OCCUPANCY_BLOCKS, OCCUPANCY_REGISTERS };

struct occupancy {
    uint32_t blocks_per_unit;        /* 0: such a block cannot run on the target */
    double warp_share;               /* resident warps over the unit's most, 0 to 1 */
    enum occupancy_limit limited_by; /* on a tie, the first in the enumeration */
};

/* Registers are handed out in granules, from each scheduler's own share, so one more register can cost
 * several warps. Both counts must be at least 1. */
struct occupancy occupancy_compute(const struct target *target, uint32_t threads_per_block,
                                   uint32_t registers_per_thread);

#endif
