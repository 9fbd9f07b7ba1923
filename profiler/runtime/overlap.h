/* Whether two boxes touch the same byte in different iterations of their first axis: a bounded linear
 * equation in integers. Array subscripts have steps of very different sizes, so a search that takes the
 * largest first has few choices. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_OVERLAP_H
#define OFFGAUGE_PROFILER_RUNTIME_OVERLAP_H

#include "profiler/runtime/boxes.h"

enum overlap {
    OVERLAP_NONE,
    OVERLAP_POSSIBLE, /* the boxes' bounds allow it, or the search gave up */
    OVERLAP_FIRST_EARLIER,
    OVERLAP_SECOND_EARLIER,
};

/* Counts its steps down from *steps_left. */
enum overlap boxes_overlap(const struct box *first, const struct box *second, int64_t *steps_left);

#endif
