/* Text for a terminal: users' strings made safe, figures with units, and wrapped paragraphs. */
#ifndef OFFGAUGE_REPORT_TEXT_H
#define OFFGAUGE_REPORT_TEXT_H

#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>

enum { TEXT_COLUMNS = 100 };

/* The bytes of the well-formed UTF-8 character that starts here, or 0 if there is none. */
size_t utf8_length(const char *text);

/* Control characters and bytes that are not UTF-8 become \xNN. */
const char *text_printable(struct arena *arena, const char *text);

/* In characters, of printable text. */
size_t text_width(const char *text);

/* Cuts the middle out of printable text that is wider than `width`, which is at least 5. */
const char *text_shortened(struct arena *arena, const char *text, size_t width);

/* Prints printable text and a newline. The cursor is at column `at`, and further lines start at `indent`. */
void text_wrap(FILE *stream, const char *text, size_t at, size_t indent);

/* Any text as a paragraph: `lead`, then the text, with further lines under its start. */
void text_paragraph(struct arena *arena, FILE *stream, const char *lead, const char *text);

/* Three significant digits and a unit. NAN is "unknown". */
const char *text_seconds(struct arena *arena, double seconds);
/* "38.1-42.0 ms" */
const char *text_seconds_range(struct arena *arena, double low_seconds, double high_seconds);
const char *text_bytes(struct arena *arena, double bytes);
const char *text_factor(struct arena *arena, double factor);
const char *text_percent(struct arena *arena, double share);
/* Exact below a million, and then as "12.3 M". */
const char *text_count(struct arena *arena, double count);
/* "1 launch", "2 launches". */
const char *text_counted(struct arena *arena, double count, const char *one, const char *many);

/* Appends `item` to a list that may be empty. */
const char *text_join(struct arena *arena, const char *list, const char *separator, const char *item);

#endif
