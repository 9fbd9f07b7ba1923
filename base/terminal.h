/* Colour, and when it may be used. */
#ifndef OFFGAUGE_BASE_TERMINAL_H
#define OFFGAUGE_BASE_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STYLE_BOLD "\033[1m"
#define STYLE_ERROR "\033[1;31m"
#define STYLE_WARNING "\033[1;35m" /* magenta, as compilers have it: yellow is lost on a light background */
#define STYLE_HINT "\033[1;36m"
#define STYLE_PLAIN "\033[0m"

/* Only on a terminal that can show it, and never when NO_COLOR has a value. */
static inline bool terminal_has_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR"), *kind = getenv("TERM");
    return !(refusal && *refusal) && kind && strcmp(kind, "dumb") != 0 && isatty(fileno(stream));
}

#endif
