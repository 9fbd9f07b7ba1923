/* The readers of each tool's files, for trace_read. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_READERS_H
#define OFFGAUGE_VALIDATE_IMPORT_READERS_H

#include "validate/import/trace.h"
#include "validate/input/sheet.h"

/* Each leaves table->format NULL, and succeeds, where the sheet is not one of its tool's. */
bool nsys_csv_read(struct arena *arena, const struct sheet *sheet, struct trace_table *table,
                   struct error *error);
bool ncu_csv_read(struct arena *arena, const struct sheet *sheet, struct trace_table *table,
                  struct error *error);
bool rocprof_csv_read(struct arena *arena, const struct sheet *sheet, struct trace_table *table,
                      struct error *error);

bool nsys_sqlite_recognise(struct bytes contents);
bool nsys_sqlite_read(struct arena *arena, struct bytes contents, struct trace_table *table,
                      struct error *error);

/* The size of a unit such as "usecond", "Mbyte/s" or "Ghz" in seconds, bytes or hertz; NAN if it is not
 * known. */
double trace_unit_size(const char *unit);

/* A copy or fill, from any tool's words for it. */
struct gpu_event gpu_copy_named(const char *words);

/* Passes over a summary's total. Fails for a row whose name is missing, or a time or count that is out of
 * range. */
bool trace_add_row(struct arena *arena, const struct sheet *sheet, const struct sheet_row *row,
                   struct trace_table *table, struct gpu_event event, struct error *error);

/* NO_START for what is no timestamp. */
int64_t trace_timestamp(long double nanoseconds);

#endif
