/* What liboffgauge hands to the recorder that `offgauge run --counters` preloads. Programs keep the library
 * that they were linked with, so this may only grow: by kinds, and by members that only new kinds use. */
#ifndef OFFGAUGE_PROFILER_REGIONS_MARKER_H
#define OFFGAUGE_PROFILER_REGIONS_MARKER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum marker_kind { MARKER_BEGIN, MARKER_END, MARKER_PARALLEL, MARKER_READS, MARKER_WRITES };

struct marker {
    enum marker_kind kind;
    const char *name; /* not terminated */
    size_t name_length;
    const char *file; /* NULL where only the caller's address is known */
    int line;
    const void *return_address;
    const void *data;
    uint64_t amount; /* iterations or bytes */
};

void offgauge_record(const struct marker *marker);

/* For the runtime of an instrumented program: the floating-point operations that the counters have seen in
 * this thread and those that it started. False if there are no such counters. */
bool offgauge_counted_flops(double *flops);

#endif
