#include "profiler/runtime/heap.h"

#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

/* A block's size is rounded up to one of a few in each doubling. Freed blocks wait for a request of their
 * size; one that is larger than a slab has a mapping of its own. */
enum { SIZES_PER_DOUBLING_LOG2 = 2, SLAB_LOG2 = 22, SIZE_COUNT = (SLAB_LOG2 + 1) << SIZES_PER_DOUBLING_LOG2 };
static const size_t slab_bytes = (size_t)1 << SLAB_LOG2, smallest_bytes = 64;

struct block {
    size_t bytes; /* this header included */
    struct block *next_freed;
    alignas(max_align_t) char contents[];
};

static struct {
    atomic_flag lock;
    char *unused;
    size_t unused_bytes;
    struct block *freed[SIZE_COUNT];
} heap = {.lock = ATOMIC_FLAG_INIT};

static void lock(void)
{
    while (atomic_flag_test_and_set_explicit(&heap.lock, memory_order_acquire))
        sched_yield();
}

static void unlock(void)
{
    atomic_flag_clear_explicit(&heap.lock, memory_order_release);
}

void heap_after_fork(void)
{
    if (atomic_flag_test_and_set(&heap.lock)) {
        heap.unused_bytes = 0;
        memset((void *)heap.freed, 0, sizeof heap.freed);
    }
    unlock();
}

static unsigned step_log2(size_t bytes)
{
    return 63 - (unsigned)__builtin_clzll(bytes) - SIZES_PER_DOUBLING_LOG2;
}

static size_t rounded(size_t bytes)
{
    return bytes <= smallest_bytes ? smallest_bytes
                                   : ((bytes - 1) | (((size_t)1 << step_log2(bytes)) - 1)) + 1;
}

static struct block **freed_of(size_t bytes)
{
    return &heap.freed[(step_log2(bytes) << SIZES_PER_DOUBLING_LOG2) + (bytes >> step_log2(bytes))];
}

static void *map(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

/* The rest of an old slab was never touched, and so takes no memory. */
static struct block *carve(size_t bytes)
{
    if (bytes > heap.unused_bytes) {
        heap.unused = map(slab_bytes);
        heap.unused_bytes = heap.unused ? slab_bytes : 0;
        if (!heap.unused)
            return NULL;
    }
    heap.unused += bytes;
    heap.unused_bytes -= bytes;
    return (struct block *)(heap.unused - bytes);
}

void *heap_calloc(size_t count, size_t size)
{
    size_t wanted = 0;
    if (__builtin_mul_overflow(count, size, &wanted) || wanted > (size_t)-1 / 2)
        return NULL;
    size_t bytes = rounded(wanted + sizeof(struct block));
    struct block *block = NULL, *used = NULL;
    if (bytes > slab_bytes) {
        block = map(bytes);
    } else {
        lock();
        used = *freed_of(bytes);
        if (used)
            *freed_of(bytes) = used->next_freed;
        block = used ? used : carve(bytes);
        unlock();
    }
    if (!block)
        return NULL;
    block->bytes = bytes;
    return used ? memset(block->contents, 0, wanted) : block->contents;
}

void *heap_malloc(size_t bytes)
{
    return heap_calloc(1, bytes);
}

void heap_free(void *memory)
{
    if (!memory)
        return;
    struct block *block = (struct block *)memory - 1;
    if (block->bytes > slab_bytes) {
        munmap(block, block->bytes);
        return;
    }
    lock();
    block->next_freed = *freed_of(block->bytes);
    *freed_of(block->bytes) = block;
    unlock();
}
