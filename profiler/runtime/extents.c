#include "profiler/runtime/extents.h"

#include <stddef.h>

/* Extents that overlap are equal. */
static int compare(const struct extent_entry *a, const struct extent_entry *b)
{
    const struct extent *left = &a->extent, *right = &b->extent;
    if (left->base < right->base)
        return right->base - left->base < left->size ? 0 : -1;
    return left->base - right->base < right->size ? 0 : 1;
}

// NOLINTNEXTLINE: the library's code
RB_GENERATE_INTERNAL(extent_set, extent_entry, links, compare, __attribute__((unused)) static)

static void *owner_of(const struct extent_entry *entry)
{
    return entry ? entry->owner : NULL;
}

void *extents_find(struct extent_set *set, struct extent extent)
{
    return owner_of(RB_FIND(extent_set, set, &(struct extent_entry){.extent = extent}));
}

void *extents_add(struct extent_set *set, struct extent_entry *entry)
{
    return owner_of(RB_INSERT(extent_set, set, entry));
}

void extents_remove(struct extent_set *set, struct extent_entry *entry)
{
    RB_REMOVE(extent_set, set, entry);
}
