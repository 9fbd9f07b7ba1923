/* The runtime's own memory. The build renames its malloc, calloc and free to these, for two reasons. Blocks
 * among the program's would change when its allocator gives pages back, and so its time. And the counts are
 * written after a signal, which may have come inside that allocator. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_HEAP_H
#define OFFGAUGE_PROFILER_RUNTIME_HEAP_H

#include <stddef.h>

/* In a child of fork, whose parent may have had a thread in here. */
void heap_after_fork(void);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): stdlib.h declares them too
void *heap_malloc(size_t bytes);
void *heap_calloc(size_t count, size_t size);
void heap_free(void *memory);
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
