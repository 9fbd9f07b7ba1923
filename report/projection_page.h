/* What the sections of a projection's text report share. */
#ifndef OFFGAUGE_REPORT_PROJECTION_PAGE_H
#define OFFGAUGE_REPORT_PROJECTION_PAGE_H

#include "report/advice.h"
#include "report/projection.h"
#include "report/table.h"

struct page {
    struct arena *arena;
    struct wording wording;
    const struct study *study;
    const struct projection *best; /* that with the shortest job */
    bool all;
    FILE *stream;
};

/* The kernels and the hot loops, with what becomes of each on every target. */
void print_loop_sections(const struct page *page);

#endif
