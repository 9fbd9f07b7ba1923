#include "profiler/runtime/shadow.h"

#include "profiler/runtime/pages.h"

#include <string.h>

enum { WIDEST_CELL_LOG2 = 3, FIRST_SLAB_BYTES = 1 << 16, LARGEST_SLAB_BYTES = 1 << 23 };

struct slab {
    struct slab *next;
    size_t bytes;
    struct chunk chunks[];
};

static struct chunk *take_chunk(struct chunk_pool *pool)
{
    struct chunk *chunk = pool->spare;
    pool->used++;
    if (chunk) {
        pool->spare = chunk->next;
        return memset(chunk, 0, sizeof *chunk);
    }
    if (pool->fresh == pool->fresh_end) {
        size_t bytes = !pool->slabs                              ? FIRST_SLAB_BYTES
                       : pool->slabs->bytes < LARGEST_SLAB_BYTES ? 2 * pool->slabs->bytes
                                                                 : LARGEST_SLAB_BYTES;
        struct slab *slab = pages_take(bytes, true);
        slab->next = pool->slabs;
        slab->bytes = bytes;
        pool->slabs = slab;
        pool->fresh = slab->chunks;
        size_t count = (bytes - sizeof *slab) / sizeof *chunk;
        pool->fresh_end = &slab->chunks[count];
    }
    return pool->fresh++;
}

struct chunk *shadow_add_chunk(struct chunk_pool *pool, struct shadow *shadow, uint64_t index)
{
    struct chunk *chunk = take_chunk(pool);
    chunk->index = index;
    chunk->next = shadow->chunks;
    return shadow->directory[index] = shadow->chunks = chunk;
}

void shadow_release(struct chunk_pool *pool, struct shadow *shadow)
{
    while (shadow->chunks) {
        struct chunk *chunk = shadow->chunks;
        shadow->chunks = chunk->next;
        chunk->next = pool->spare;
        pool->spare = chunk;
        pool->used--;
    }
    pages_give_back(shadow->directory, shadow->directory_size * sizeof(struct chunk *));
    *shadow = (struct shadow){0};
}

static void copy_finer(struct chunk_pool *pool, struct shadow *fine, const struct shadow *coarse)
{
    uint32_t parts_log2 = coarse->cell_log2 - fine->cell_log2;
    for (const struct chunk *chunk = coarse->chunks; chunk; chunk = chunk->next) {
        uint64_t first = chunk->index << CHUNK_LOG2 << parts_log2;
        for (uint64_t i = 0; i < (uint64_t)CHUNK_CELLS << parts_log2; i++) {
            const struct cell *cell = &chunk->cells[i >> parts_log2];
            if (cell->written || cell->read)
                *shadow_cell(pool, fine, first + i) = *cell;
        }
    }
}

void shadow_prepare(struct chunk_pool *pool, struct shadow *shadow, uint64_t size, uint64_t alignment)
{
    uint32_t widest = shadow->directory ? shadow->cell_log2 : WIDEST_CELL_LOG2;
    struct shadow fine = {.cell_log2 = (uint32_t)__builtin_ctzll(alignment | 1U << widest)};
    fine.directory_size = (size >> fine.cell_log2 >> CHUNK_LOG2) + 1;
    fine.directory = pages_take(fine.directory_size * sizeof(struct chunk *), false);
    if (shadow->directory)
        copy_finer(pool, &fine, shadow);
    shadow_release(pool, shadow);
    *shadow = fine;
}

void chunk_pool_free(struct chunk_pool *pool)
{
    while (pool->slabs) {
        struct slab *slab = pool->slabs;
        pool->slabs = slab->next;
        pages_give_back(slab, slab->bytes);
    }
    *pool = (struct chunk_pool){0};
}
