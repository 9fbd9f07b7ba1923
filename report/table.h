/* Tables of text that fit the page. */
#ifndef OFFGAUGE_REPORT_TABLE_H
#define OFFGAUGE_REPORT_TABLE_H

#include "report/text.h"

enum { TABLE_COLUMN_LIMIT = 12 };

/* Where a table is too wide, its widest ALIGN_LEFT columns are shortened. Only the last column may wrap. */
enum alignment { ALIGN_LEFT, ALIGN_RIGHT, ALIGN_WRAPPED };

struct table_row {
    const char *cells[TABLE_COLUMN_LIMIT]; /* any text; NULL is empty */
    const char *note;                      /* a paragraph under the row; optional */
    size_t note_indent;
};

struct column {
    const char *heading;
    enum alignment alignment;
};

/* Set the first three members and zero the rest. */
struct table {
    struct arena *arena;
    const struct column *columns; /* ends with a zeroed one */
    size_t indent;
    LIST(struct table_row) rows;
};

void table_add(struct table *table, struct table_row row);
void table_print(const struct table *table, FILE *stream);

#endif
