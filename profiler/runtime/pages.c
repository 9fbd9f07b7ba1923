#include "profiler/runtime/pages.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SMALLEST_MAPPING = 1 << 16 };

static void *map(size_t bytes, bool dense)
{
    void *memory =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, bytes, dense ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return memory;
}

void *pages_take(size_t bytes, bool dense)
{
    void *memory = bytes < SMALLEST_MAPPING ? calloc(1, bytes ? bytes : 1) : map(bytes, dense);
    if (memory)
        return memory;
    fputs("offgauge: error: out of memory while tracing\n  hint: profile a smaller problem\n", stderr);
    _Exit(1);
}

void pages_give_back(void *memory, size_t bytes)
{
    if (bytes < SMALLEST_MAPPING)
        free(memory);
    else
        munmap(memory, bytes);
}
