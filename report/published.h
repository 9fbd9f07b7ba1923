/* The comparison with published GPU timings. */
#ifndef OFFGAUGE_REPORT_PUBLISHED_H
#define OFFGAUGE_REPORT_PUBLISHED_H

#include "validate/published/cases.h"

/* How to read the errors. */
extern const char published_caveat[];

void report_published_text(struct arena *arena, published_case_list cases, FILE *stream);
void report_published_json(struct arena *arena, published_case_list cases, FILE *stream);
void report_published_html(struct arena *arena, published_case_list cases, FILE *stream);
/* A row for each case. */
void report_published_csv(struct arena *arena, published_case_list cases, FILE *stream);

#endif
