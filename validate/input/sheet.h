/* The tables in a text: separated by commas, semicolons or tabs, or in columns under a rule of dashes. */
#ifndef OFFGAUGE_VALIDATE_INPUT_SHEET_H
#define OFFGAUGE_VALIDATE_INPUT_SHEET_H

#include "validate/input/text.h"

enum { NO_COLUMN = -1, SHEET_COLUMN_LIMIT = 16384 };

struct sheet_row {
    const char **cells; /* trimmed */
    int count, line;
};

struct sheet {
    const char *path;
    struct sheet_row heading;
    struct sheet_row units; /* a row of words straight under the heading; empty if there is none */
    LIST(struct sheet_row) rows;
    enum decimal_mark mark;
};

typedef LIST(struct sheet) sheet_list;

/* A table begins at a row without numbers that has one of `labels`, which end with NULL. Rows without a
 * number, and whatever comes before the first table, are passed over. */
bool sheets_read(struct arena *arena, const char *path, const char *text, const char *const *labels,
                 sheet_list *sheets, struct error *error);

/* The first column with one of these labels, as in "Calls|Count"; or NO_COLUMN. */
int sheet_column(const struct sheet *sheet, const char *labels);

/* Empty for NO_COLUMN, and past the row's end. */
const char *sheet_cell(const struct sheet_row *row, int column);

/* NAN where the cell holds no number, or a negative one. */
double sheet_figure(const struct sheet *sheet, const struct sheet_row *row, int column);

/* The same, but a missing number is an error that points at the cell. */
bool sheet_number(const struct sheet *sheet, const struct sheet_row *row, int column, long double *value,
                  struct error *error);

/* Fails for a row with cells past the heading's, or with fewer than `least`. */
bool sheet_check_row(const struct sheet *sheet, const struct sheet_row *row, int least, struct error *error);

#endif
