/* Zeroed memory that can be given back. Large blocks are mapped directly, so that they cost nothing until
 * they are touched and do not change how the program's own allocator treats large blocks. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_PAGES_H
#define OFFGAUGE_PROFILER_RUNTIME_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* `dense`: most of it will be touched. Running out of memory ends the process with a message. */
void *pages_take(size_t bytes, bool dense) __attribute__((returns_nonnull));
/* Accepts NULL with 0 bytes. */
void pages_give_back(void *memory, size_t bytes);

#endif
