/* Memory for writing the counts after a signal, which may have come inside the program's allocator. The build
 * renames the runtime's malloc, calloc and free to these. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_SPARE_H
#define OFFGAUGE_PROFILER_RUNTIME_SPARE_H

#include <stddef.h>

void *spare_malloc(size_t bytes);
void *spare_calloc(size_t count, size_t size);
void spare_free(void *memory);

/* From now on this thread maps the memory that it needs, and frees none. */
void spare_begin(void);

#endif
