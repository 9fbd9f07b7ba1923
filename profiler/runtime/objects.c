#include "profiler/runtime/objects.h"

#include "profiler/runtime/views.h"

/* A call stack's first few live blocks are arrays of their own, as when a loop allocates a solver's vectors.
 * The rest form one, as when it allocates the rows of a matrix. */
enum { SEPARATE_BLOCKS = 8, PAGE_BYTES = 4096 };

struct family {
    struct shared_array *arrays[SEPARATE_BLOCKS + 1];
};

static struct {
    struct arena arena;
    struct extent_set blocks;
    struct object *spare;
    struct shared_array *foreign;
} registry;

struct shared_array *array_create(struct array info)
{
    struct shared_array *array = ARENA_NEW(&registry.arena, struct shared_array, 1);
    array->info = info;
    return array;
}

static struct object *overlapping(struct extent extent)
{
    return extents_find(&registry.blocks, extent);
}

struct object *objects_find(uintptr_t address)
{
    return overlapping((struct extent){address, 1});
}

void objects_remove(struct object *object)
{
    struct shared_array *array = object->array;
    extents_remove(&registry.blocks, &object->entry);
    views_retire(object);
    array->live_bytes -= object->extent.size;
    array->vacant = (struct extent){object->offset, object->extent.size};
    if (!array->live_bytes)
        array->end = array->vacant.size = 0;
    object->next_spare = registry.spare;
    registry.spare = object;
}

static uint64_t claim_offset(struct shared_array *array, uint64_t size)
{
    array->live_bytes += size;
    if (array->live_bytes > array->info.bytes)
        array->info.bytes = array->live_bytes;
    if (array->vacant.size == size) {
        array->vacant.size = 0;
        return array->vacant.base;
    }
    array->end += size;
    return array->end - size;
}

/* What it overlaps was freed by code that we do not see. */
static struct object *insert(struct shared_array *array, struct extent extent)
{
    struct object *object = registry.spare;
    if (object)
        registry.spare = object->next_spare;
    else
        object = ARENA_NEW(&registry.arena, struct object, 1);
    *object = (struct object){.extent = extent, .array = array, .entry = {.extent = extent, .owner = object}};
    for (struct object *stale; (stale = extents_add(&registry.blocks, &object->entry));)
        objects_remove(stale);
    object->offset = claim_offset(array, extent.size);
    return object;
}

void objects_add_global(const struct site_global *global)
{
    struct extent extent = {(uintptr_t)global->address, global->bytes};
    const struct object *known = extent.size ? overlapping(extent) : NULL;
    if (extent.size && (!known || known->array->info.storage != STORAGE_STATIC))
        insert(array_create((struct array){global->key, global->variable.name, global->variable.place,
                                           STORAGE_STATIC, 0, false, 0}),
               extent);
}

/* A function that returns the block, as an allocation wrapper does, leaves the naming to its caller. */
static struct array describe_block(const struct call *call, uint32_t ordinal)
{
    uint64_t key = mix(mix(call->context->key, (uint64_t)(call - call->context->calls)), ordinal);
    const struct call *naming = call;
    while (!naming->site->result && naming->context->caller->site)
        naming = naming->context->caller;
    return (struct array){.key = key,
                          .name = naming->site->result ? naming->site->result : "",
                          .place = naming->site->place,
                          .storage = STORAGE_HEAP,
                          .ordinal = ordinal,
                          .pooled = ordinal == SEPARATE_BLOCKS};
}

void objects_add_block(struct thread *thread, struct call *call, struct extent extent)
{
    if (!call->family)
        call->family = ARENA_NEW(&registry.arena, struct family, 1);
    struct shared_array **arrays = call->family->arrays;
    uint32_t ordinal = 0;
    while (ordinal < SEPARATE_BLOCKS && arrays[ordinal] && arrays[ordinal]->live_bytes)
        ordinal++;
    if (!arrays[ordinal])
        arrays[ordinal] = array_create(describe_block(call, ordinal));
    struct object *object = insert(arrays[ordinal], extent);
    object->maker = thread;
    object->born_at = ++thread->now.clock;
}

struct object *objects_adopt(uintptr_t address)
{
    uintptr_t start = address & ~(uintptr_t)(PAGE_BYTES - 1), end = start + PAGE_BYTES;
    for (const struct object *other; (other = overlapping((struct extent){start, end - start}));) {
        if (other->extent.base > address)
            end = other->extent.base;
        else
            start = other->extent.base + other->extent.size;
    }
    if (!registry.foreign)
        registry.foreign = array_create((struct array){
            .key = 1, .name = "memory from a library", .storage = STORAGE_FOREIGN, .pooled = true});
    return insert(registry.foreign, (struct extent){start, end - start});
}
