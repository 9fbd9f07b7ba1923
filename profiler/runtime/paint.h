/* The distinct bytes that boxes of one array cover, found by painting them on bitmaps. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_PAINT_H
#define OFFGAUGE_PROFILER_RUNTIME_PAINT_H

#include "profiler/runtime/boxes.h"

/* The boxes come in program order, which decides what is exposed. What lies past `capacity` is left out. Adds
 * its work to *steps. */
struct footprint paint_boxes(const struct box *const *boxes, size_t count, uint64_t capacity,
                             uint64_t *steps);

#endif
