/* Help, the reference page and bash completion: all made from the commands' option tables. */
#ifndef OFFGAUGE_CLI_MANUAL_MANUAL_H
#define OFFGAUGE_CLI_MANUAL_MANUAL_H

#include "cli/command.h"

/* What `offgauge --help` shows. */
void manual_print_overview(FILE *stream);
/* What `offgauge COMMAND --help` shows. */
void manual_print_help(struct arena *arena, const struct usage *usage, FILE *stream);
/* docs/reference.md. */
void manual_print_reference(struct arena *arena, FILE *stream);
void manual_print_bash_completion(struct arena *arena, FILE *stream);

extern const char *const topic_titles[TOPIC_COUNT];

/* "-o, --output FILE". */
const char *option_form(struct arena *arena, const struct option_row *row);

/* Each line of `text`, after `indent` spaces. */
void print_indented(const char *text, int indent, FILE *stream);

#endif
