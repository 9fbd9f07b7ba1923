/* Whether a text begins with another. */
#ifndef OFFGAUGE_BASE_PREFIX_H
#define OFFGAUGE_BASE_PREFIX_H

#include <stdbool.h>
#include <string.h>

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

#endif
