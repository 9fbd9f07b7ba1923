/* Other tools' output as people save and paste it: encodings, line ends and numbers. */
#ifndef OFFGAUGE_VALIDATE_INPUT_TEXT_H
#define OFFGAUGE_VALIDATE_INPUT_TEXT_H

#include "base/file.h"

/* Converts whole UTF-16 that has a byte order mark. Any other bytes stay as they are. */
struct bytes input_utf8(struct arena *arena, struct bytes contents);

/* A copy without a byte order mark, colour codes or NULs, with LF line ends and plain spaces. UTF-16 with
 * such a mark becomes UTF-8. */
char *input_text(struct arena *arena, struct bytes contents);

/* Drops the blanks at both ends, in place. */
char *input_trim(char *text);

/* Compares only letters and digits, in any case, and only up to a bracket: "Total Time (ns)" is "totaltime".
 */
bool input_label_is(const char *text, const char *label);

/* What "1,234" and "1.234" mean. Where nothing says, the point is a decimal mark and the comma is refused. */
enum decimal_mark { DECIMAL_UNSURE, DECIMAL_POINT, DECIMAL_COMMA };

/* The decimal mark that this text can only be read with; DECIMAL_UNSURE if it is no number, or suits both. */
enum decimal_mark input_decimal_mark(const char *text);

/* NAN unless all of the text is one number, perhaps grouped in thousands. A long double keeps a 64-bit
 * timestamp whole. */
long double input_number(const char *text, enum decimal_mark mark);

#endif
