/* CSV (RFC 4180, with LF line ends) in which users' text stays text and an unknown value is an empty cell. */
#ifndef OFFGAUGE_REPORT_CSV_H
#define OFFGAUGE_REPORT_CSV_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Set `stream` and zero the rest. */
struct csv {
    FILE *stream;
    bool row_begun;
};

/* Text that a spreadsheet would run as a formula gets an apostrophe in front. Control characters and bytes
 * that are not UTF-8 become \xNN. NULL is empty. */
void csv_text(struct csv *csv, const char *text);
/* NAN and infinities are empty. */
void csv_figure(struct csv *csv, double value);
void csv_count(struct csv *csv, uint64_t count);
void csv_end_row(struct csv *csv);
/* A whole row of texts, which end with NULL. */
void csv_heading(struct csv *csv, const char *const *names);

/* A heading and a row for each object of the array `rows`, so that CSV and JSON cannot disagree. `keys` end
 * with NULL. The key "range.low" looks inside the member "range", and is headed "range_low". A key that a row
 * lacks is looked for in `common`, which may be NULL. An array's texts are joined by "; ". Frees nothing. */
void csv_print_objects(const json_t *rows, const json_t *common, const char *const *keys, FILE *stream);

#endif
