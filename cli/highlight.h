/* Emphasis for a finished text report, so that reports themselves know nothing of terminals. */
#ifndef OFFGAUGE_CLI_HIGHLIGHT_H
#define OFFGAUGE_CLI_HIGHLIGHT_H

#include <stdio.h>

/* Prints the text with its first sentence, its headings and its labels ("CPU:") in bold, and "Warning:" in
 * colour. It adds nothing but escape sequences. */
void highlight_print(const char *text, FILE *stream);

#endif
