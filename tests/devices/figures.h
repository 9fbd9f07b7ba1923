/* Checks on what a command prints as JSON, or on how it refuses. */
#ifndef OFFGAUGE_TESTS_DEVICES_FIGURES_H
#define OFFGAUGE_TESTS_DEVICES_FIGURES_H

#include "tests/support/reading.h"

/* `expected` is "PATH=VALUE" texts between spaces. A value is a number, to be met within 0.01%; "null";
 * "absent"; or a part of the member's text, with _ for a space. */
void expect_figures(const char *label, const json_t *report, const char *expected);

struct reading {
    const char *arguments, *expected;
};

/* Runs `command`, then each row's arguments, then --format json. */
void expect_readings(const char *command, const struct reading *rows, size_t count);
/* The same, but each must exit with `status` and have `expected` in its message. */
void expect_refusals(const char *command, int status, const struct reading *rows, size_t count);

/* Writes `from` again as Windows or a spreadsheet in another locale would save it. */
enum resaving { WITH_BOM_AND_CRLF, AS_UTF16, WITH_DECIMAL_COMMAS, RESAVING_COUNT };
void resave(const char *from, enum resaving how, const char *to);

/* Each row's arguments begin with the name of a file in `folder`, which is read as it is and in each resaved
 * form. */
void expect_resaved_readings(const char *command, const char *folder, const struct reading *rows,
                             size_t count);

#endif
