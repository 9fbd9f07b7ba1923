/* How many blocks of a kernel fit on one unit at once. No I/O, no allocation, and no overflow on any input.
 */
#ifndef OFFGAUGE_MODEL_OCCUPANCY_H
#define OFFGAUGE_MODEL_OCCUPANCY_H

#include "model/target.h"

enum occupancy_limit {
    OCCUPANCY_WARPS,
    OCCUPANCY_BLOCKS,
    OCCUPANCY_REGISTERS,
    OCCUPANCY_SHARED_MEMORY,
    OCCUPANCY_LIMIT_COUNT
};

/* What one block asks for. */
struct block_needs {
    uint64_t threads, registers_per_thread, shared_bytes;
};

#define OCCUPANCY_UNLIMITED UINT32_MAX

struct occupancy {
    uint32_t blocks_per_unit;        /* 0: such a block cannot run on the target */
    double warp_share;               /* resident warps over the unit's most, 0 to 1 */
    enum occupancy_limit limited_by; /* on a tie, the first in the enumeration */
    uint32_t warps_per_unit;
    uint32_t blocks_by[OCCUPANCY_LIMIT_COUNT]; /* what each resource alone allows */
};

/* Registers are handed out in granules, from each scheduler's own share, so one more register can cost
 * several warps. */
struct occupancy occupancy_of(const struct target *target, struct block_needs block);
/* The same for a block without shared memory. */
struct occupancy occupancy_compute(const struct target *target, uint32_t threads_per_block,
                                   uint32_t registers_per_thread);

/* The index of the block that keeps the most warps resident; of equals, that with the fewest threads. */
size_t occupancy_best(const struct target *target, const struct block_needs *blocks, size_t count);

/* The most blocks that a cooperative launch can have: 0 on a device that has no such launch. */
uint64_t occupancy_cooperative_grid(const struct target *target, struct block_needs block);

/* Whether a unit can hold a block of each of two kernels, or else the first reason why not. */
enum unit_sharing {
    UNIT_SHARING_POSSIBLE,
    UNIT_SHARING_DEVICE,
    UNIT_SHARING_CANNOT_RUN,
    UNIT_SHARING_WARPS,
    UNIT_SHARING_REGISTERS,
    UNIT_SHARING_SHARED_MEMORY,
    UNIT_SHARING_COUNT
};

enum unit_sharing occupancy_sharing(const struct target *target, struct block_needs one,
                                    struct block_needs other);

#endif
