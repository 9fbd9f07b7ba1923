/* Memory for writing the counts after a signal, which may have come inside the program's allocator. The build
 * renames the runtime's malloc, calloc and free to the functions in spare.c. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_SPARE_H
#define OFFGAUGE_PROFILER_RUNTIME_SPARE_H

/* From now on this thread maps the memory that it needs, and frees none. */
void spare_begin(void);

#endif
