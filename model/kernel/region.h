/* The bytes that a group of accesses covers over a box of iterations, in closed form. */
#ifndef OFFGAUGE_MODEL_KERNEL_REGION_H
#define OFFGAUGE_MODEL_KERNEL_REGION_H

#include "profile/profile.h"

enum { REGION_MEMBERS = 64 };

struct region_member {
    double start, bytes;
};

struct region_dimension {
    uint32_t level;
    uint64_t step; /* bytes; not 0 */
};

/* Accesses that differ only in their offset, such as the points of a stencil or the fields of a structure. */
struct region {
    struct region_member *members; /* by start */
    uint32_t member_count;
    struct region_dimension dimensions[PROFILE_LEVELS]; /* by step */
    uint32_t dimension_count;
    uint64_t alignment; /* for one that may start at any multiple of this power of two; 0 if it is fixed */
};

struct coverage {
    double bytes;   /* in whole granules */
    double streams; /* parts that lie in different pages of memory, up to a limit */
};

/* These keep the order. There must be room for another member. */
void region_add_member(struct region *region, struct region_member member);
void region_add_dimension(struct region *region, struct region_dimension dimension);

/* `iterations` has an entry of at least 1 for each level, and `granule` is a power of two. Exact for one
 * member whose strides nest. A stencil is rounded up to the box round it. */
struct coverage region_cover(const struct region *region, const double *iterations, uint32_t granule);

#endif
