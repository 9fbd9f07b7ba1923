/* Shadow memory: the history of each few bytes of one block. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_SHADOW_H
#define OFFGAUGE_PROFILER_RUNTIME_SHADOW_H

#include "profiler/runtime/state.h"

/* Each mask speaks of the call of each level that was under way when the cell was last touched. */
struct cell {
    uint64_t written, read;  /* when, last; 0 for never */
    uint32_t writer, reader; /* probes: the last store, and the last load that set a bit of `exposed` */
    level_mask exposed;      /* read before the call gave it a value of its own */
    level_mask needed;       /* exposed in an earlier iteration than the last touch: it must not change */
    level_mask assigned;     /* written by a plain store */
    level_mask accumulated;  /* updated by more than one iteration */
};

enum { CHUNK_LOG2 = 5, CHUNK_CELLS = 1 << CHUNK_LOG2 };

struct chunk {
    struct cell cells[CHUNK_CELLS];
    struct chunk *next;
    uint64_t index;
};

/* One thread's chunks. Starts zeroed. */
struct chunk_pool {
    struct chunk *spare, *fresh, *fresh_end;
    struct slab *slabs;
    uint64_t used;
};

/* A cell covers 8 bytes until a narrower access makes the whole block finer. Starts zeroed. */
struct shadow {
    struct chunk **directory;
    uint64_t directory_size;
    struct chunk *chunks;
    uint32_t cell_log2;
};

/* Makes the cells of a block of `size` bytes fine enough for an access whose offset and length are or-ed in
 * `alignment`. */
void shadow_prepare(struct chunk_pool *pool, struct shadow *shadow, uint64_t size, uint64_t alignment);
struct chunk *shadow_add_chunk(struct chunk_pool *pool, struct shadow *shadow, uint64_t index);
void shadow_release(struct chunk_pool *pool, struct shadow *shadow);
void chunk_pool_free(struct chunk_pool *pool);

static inline struct cell *shadow_cell(struct chunk_pool *pool, struct shadow *shadow, uint64_t cell)
{
    struct chunk *chunk = shadow->directory[cell >> CHUNK_LOG2];
    if (!chunk)
        chunk = shadow_add_chunk(pool, shadow, cell >> CHUNK_LOG2);
    return &chunk->cells[cell & (CHUNK_CELLS - 1)];
}

#endif
