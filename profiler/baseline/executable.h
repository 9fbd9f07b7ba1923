/* What a program's file says of how it was linked. */
#ifndef OFFGAUGE_PROFILER_BASELINE_EXECUTABLE_H
#define OFFGAUGE_PROFILER_BASELINE_EXECUTABLE_H

#include <stdbool.h>

struct executable {
    int file;
    struct Elf *elf;
};

/* False, with errno set, if the file cannot be opened. A script opens too, and has none of the properties
 * below. */
bool executable_open(const char *path, struct executable *program);
void executable_close(struct executable program);

bool executable_is_compiled(struct executable program);
/* Whether the dynamic loader starts it, so that a library can be preloaded. */
bool executable_is_dynamic(struct executable program);
/* `pattern` is a shell's. */
bool executable_needs_library(struct executable program, const char *pattern);
bool executable_has_symbol(struct executable program, const char *wanted);

#endif
