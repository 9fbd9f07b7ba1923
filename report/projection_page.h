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
    const struct projection *best;
    bool all;
    size_t rows; /* the most kernels that it lists; the other tables get half as many rows */
    FILE *stream;
};

static inline const struct program_loop *page_loop(const struct page *page, uint32_t loop)
{
    return &page->study->program->loops.items[loop];
}

/* On how many of the targets the loop has this decision. */
size_t page_decisions(const struct page *page, uint32_t loop, enum decision decision);

/* "heat.c:12", or the name of a counted region. */
const char *page_loop_name(const struct page *page, uint32_t loop);

/* Ends a table that shows only `shown` of `count` rows. */
void print_rest(const struct page *page, size_t shown, size_t count);

/* The kernels in one table. */
void print_kernels(const struct page *page);
/* A table for each loop that was priced, with a row for each target. */
void print_priced_loops(const struct page *page);
/* What stays on the CPU, and why. */
void print_host_loops(const struct page *page);
/* The copies, and what streams hide of them. */
void print_transfers(const struct page *page);

#endif
