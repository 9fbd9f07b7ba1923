/* A sectored cache for the replay. A line is kept until `capacity` others have come in since its last use,
 * which is close to LRU and lets the replay skip iterations by counting what they would bring in. */
#ifndef OFFGAUGE_MODEL_KERNEL_CACHE_H
#define OFFGAUGE_MODEL_KERNEL_CACHE_H

#include "model/kernel/request.h"

struct cache {
    struct cache_entry *entries;
    size_t sets;
    double capacity; /* lines */
    double arrivals; /* lines that have come in; add to it for what is skipped */
    uint32_t lookups;
    uint32_t moment; /* add 1 once the loads so far have been waited for */
};

struct cache_outcome {
    uint32_t missed_sectors;
    bool waits; /* for a miss of its own, or for a sector that another request has just asked for */
};

/* `requests` is about how many it will see. */
struct cache cache_create(struct arena *arena, double capacity, double requests);
/* Requests with the same `burst`, unless it is 0, are issued back to back: each finds what the others
 * brought. */
struct cache_outcome cache_load(struct cache *cache, const struct request_shape *shape, uint32_t burst);

#endif
