/* The copies between host and device that a set of kernels needs. docs/transfers.md gives the rules. */
#ifndef OFFGAUGE_MODEL_PROJECTION_TRANSFERS_H
#define OFFGAUGE_MODEL_PROJECTION_TRANSFERS_H

#include "model/projection/timeline.h"
#include "model/target.h"

enum data_mode { DATA_RESIDENT, DATA_PER_LAUNCH, DATA_MODE_COUNT };
enum host_memory { MEMORY_PAGEABLE, MEMORY_PINNED, HOST_MEMORY_COUNT };
enum direction { TO_DEVICE, FROM_DEVICE, DIRECTION_COUNT };

/* All the copies that have one cause. */
struct copy {
    uint32_t array;
    enum direction direction;
    uint32_t kernel; /* the node that needs the data, or made it */
    /* The host code that made it, or needs it. NULL for an array's first contents, and for copies that are
     * made at every launch. */
    const struct place *host;
    uint32_t host_loop; /* the node of that code if it is a whole loop, and otherwise PROFILE_ROOT */
    uint32_t loop; /* the node of the host loop in whose iterations they recur; PROFILE_ROOT if they do not */
    double count, bytes, seconds; /* for an MPI job, those of the busiest GPU */
};

typedef LIST(struct copy) copy_list;

struct transfer_setting {
    const struct profile *profile;
    const struct timeline *timelines;
    const struct target *target;
    enum data_mode data;
    enum host_memory memory;
    uint32_t ranks_per_gpu;
    const bool *is_kernel; /* for each node; no kernel lies inside another */
};

/* The time of `count` copies that move `bytes` in all. */
double copy_seconds(const struct target *target, enum direction direction, enum host_memory memory,
                    double count, double bytes);

/* Appends the copies of one array. Its cost does not grow with the number of iterations. */
void array_copies(struct arena *arena, const struct transfer_setting *setting, uint32_t array,
                  copy_list *copies);

/* The time of those copies. */
double array_copy_seconds(const struct transfer_setting *setting, uint32_t array);

#endif
