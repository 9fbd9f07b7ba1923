/* The process's registry of memory: which array each address belongs to. Stack variables are not in it, but
 * with their thread's views. Call these with the process's lock held. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_OBJECTS_H
#define OFFGAUGE_PROFILER_RUNTIME_OBJECTS_H

#include "profiler/runtime/extents.h"
#include "profiler/runtime/state.h"

struct shared_array {
    struct array info;
    uint64_t live_bytes;
    uint64_t end;         /* of the offsets given out */
    struct extent vacant; /* the offsets of the block that was freed last */
};

/* One block of memory. */
struct object {
    struct extent extent;
    struct shared_array *array;
    uint64_t offset; /* in the array */
    const struct thread *maker;
    uint64_t born_at; /* by its maker's clock */
    struct view *views;
    struct object *next_spare;
    struct extent_entry entry;
};

struct shared_array *array_create(struct array info);

void objects_add_global(const struct site_global *global);
void objects_add_block(struct thread *thread, struct call *call, struct extent extent);
void objects_remove(struct object *object);

/* NULL if the address is in no block. */
struct object *objects_find(uintptr_t address);
/* Registers the unclaimed part of a page, around an address that is in no block. */
struct object *objects_adopt(uintptr_t address);

#endif
