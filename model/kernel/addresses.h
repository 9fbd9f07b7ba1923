/* The addresses that a warp's lanes give an access, from its pattern or from windows. */
#ifndef OFFGAUGE_MODEL_KERNEL_ADDRESSES_H
#define OFFGAUGE_MODEL_KERNEL_ADDRESSES_H

#include "model/kernel/request.h"
#include "model/kernel/scatter.h"

struct warp {
    uint64_t number;      /* different for each, and consecutive within a block */
    uint32_t lanes;       /* that lie within the grid */
    uint64_t *iterations; /* [lane * collapse + threaded loop] */
};

/* One execution of one access by all the warps that are in step. */
struct execution {
    uint32_t access;
    const struct scatter *scatter;
    const uint64_t *index; /* of each level; those of the threaded loops are not read */
    uint32_t piece;        /* which request of a memcpy */
    double divergence;
};

/* Each array lies at an aligned base of its own. Private arrays are interleaved by lane, as local memory is.
 */
void addresses_fill(const struct nest *nest, const struct execution *execution, const struct warp *warp,
                    struct request *request);

#endif
