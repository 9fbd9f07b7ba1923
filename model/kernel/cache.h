/* A sectored cache for the replay. A line is kept until `capacity` others have come into its set since its
 * last use, which is close to LRU and lets the replay skip iterations by counting what they would bring in.
 */
#ifndef OFFGAUGE_MODEL_KERNEL_CACHE_H
#define OFFGAUGE_MODEL_KERNEL_CACHE_H

#include "model/kernel/request.h"

enum { CACHE_SET_LIMIT = 64 };

/* Lines that have come into each set. */
struct cache_arrivals {
    double sets[CACHE_SET_LIMIT];
};

struct cache {
    struct cache_entry *entries; /* a hash table */
    size_t buckets;
    uint32_t sets;
    double capacity; /* lines in a set */
    struct cache_arrivals arrivals;
    uint32_t lookups;
    uint32_t moment; /* add 1 once the loads so far have been waited for */
};

struct cache_outcome {
    uint32_t missed_sectors;
    bool waits; /* for a miss of its own, or for a sector that another request has just asked for */
};

/* `sets` take adjacent lines in turn, and are a power of two. `requests` is about how many it will see. */
struct cache cache_create(struct arena *arena, double lines, uint32_t sets, double requests);
void cache_empty(struct cache *cache);
/* Counts what has come in since `before` again, `times` over. */
void cache_repeat(struct cache *cache, const struct cache_arrivals *before, double times);
/* Requests with the same `burst`, unless it is 0, are issued back to back: each finds what the others
 * brought. */
struct cache_outcome cache_load(struct cache *cache, const struct request_shape *shape, uint32_t burst);

#endif
