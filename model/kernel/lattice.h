/* The bytes that a group of accesses covers over a box of iterations, in closed form. */
#ifndef OFFGAUGE_MODEL_KERNEL_LATTICE_H
#define OFFGAUGE_MODEL_KERNEL_LATTICE_H

#include "profile/profile.h"

enum { LATTICE_MEMBERS = 64 };

struct lattice_member {
    double start, bytes;
};

struct lattice_dimension {
    uint32_t level;
    uint64_t step; /* bytes; not 0 */
};

/* Accesses that differ only in their offset, such as the points of a stencil or the fields of a structure. */
struct lattice {
    struct lattice_member *members; /* by start */
    uint32_t member_count;
    struct lattice_dimension dimensions[PROFILE_LEVELS]; /* by step */
    uint32_t dimension_count;
    uint64_t alignment; /* for one that may start at any multiple of this power of two; 0 if it is fixed */
};

struct coverage {
    double bytes;   /* in whole granules */
    double streams; /* parts that lie in different pages of memory, up to a limit */
};

/* These keep the order. There must be room for another member. */
void lattice_add_member(struct lattice *lattice, struct lattice_member member);
void lattice_add_dimension(struct lattice *lattice, struct lattice_dimension dimension);

/* `iterations` has an entry of at least 1 for each level, and `granule` is a power of two. Exact for one
 * member whose strides nest. A stencil is rounded up to the box round it. */
struct coverage lattice_cover(const struct lattice *lattice, const double *iterations, uint32_t granule);

#endif
