/* Where a report goes, and in which format: the options that the reporting commands share. */
#ifndef OFFGAUGE_CLI_OUTPUT_H
#define OFFGAUGE_CLI_OUTPUT_H

#include "cli/options.h"

enum report_format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_HTML };

struct output_settings {
    enum report_format format;
    const char *path; /* NULL for standard output */
    bool all;
};

/* Each fills a struct output_settings: --format, -o and --all; and --format alone. */
extern const struct option_row output_rows[], format_rows[];
/* For commands that also have an HTML page: all three, and all but --all. */
extern const struct option_row page_output_rows[], page_destination_rows[];

/* Asks, before long work, whether the report could be written, and that it would not replace `input`. */
bool output_check(const struct output_settings *settings, const char *input, struct error *error);

/* Whether the report would replace another output of the command, which need not exist yet. */
bool output_collides(struct arena *arena, const struct output_settings *settings, const char *other);

/* A report is printed to `stream`, and reaches its destination whole or not at all. Text for a terminal is
 * highlighted. It must not move between open and close. */
struct output {
    FILE *stream;
    char *text;
    size_t size;
};

bool output_open(struct output *output, struct error *error);
bool output_close(struct output *output, const struct output_settings *settings, struct error *error);

#endif
