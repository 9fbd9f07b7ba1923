/* A set of address ranges that do not overlap. Unlike tsearch, it takes nothing from the program's heap. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_EXTENTS_H
#define OFFGAUGE_PROFILER_RUNTIME_EXTENTS_H

#include <bsd/sys/tree.h>
#include <stdint.h>

struct extent {
    uintptr_t base;
    uint64_t size;
};

struct extent_entry {
    RB_ENTRY(extent_entry) links;
    struct extent extent;
    void *owner;
};

/* Zeroed, it is empty. */
RB_HEAD(extent_set, extent_entry);

/* The owner of an entry that overlaps the extent, or NULL. */
void *extents_find(struct extent_set *set, struct extent extent);
/* Adds the entry and returns NULL, or else returns the owner of one that is in its way. */
void *extents_add(struct extent_set *set, struct extent_entry *entry);
void extents_remove(struct extent_set *set, struct extent_entry *entry);

#endif
