#undef malloc
#undef calloc
#undef free

#include "profiler/runtime/spare.h"

#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>

void *spare_malloc(size_t bytes);
void *spare_calloc(size_t count, size_t size);
void spare_free(void *memory);

static _Thread_local bool avoiding_allocator;

void spare_begin(void)
{
    avoiding_allocator = true;
}

void *spare_calloc(size_t count, size_t size)
{
    if (!avoiding_allocator)
        return calloc(count, size);
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        return NULL;
    void *memory = mmap(NULL, bytes ? bytes : 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

void *spare_malloc(size_t bytes)
{
    return avoiding_allocator ? spare_calloc(1, bytes) : malloc(bytes);
}

void spare_free(void *memory)
{
    if (!avoiding_allocator)
        free(memory);
}
