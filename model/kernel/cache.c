#include "model/kernel/cache.h"

#include "model/kernel/numbers.h"

/* The table has several places for each line of any real L1. Its size does not depend on the capacity, so
 * that a larger cache holds all that a smaller one does. */
enum { WAYS = 8, MOST_SETS = 1024 };

struct cache_entry {
    uint64_t line;
    double arrivals;                /* the cache's, at its last use */
    uint32_t lookup, moment, burst; /* likewise */
    uint32_t present, pending;      /* sectors; the second were asked for at `moment` */
};

struct cache cache_create(struct arena *arena, double capacity, double requests)
{
    size_t sets = 1;
    while (sets < MOST_SETS && (double)sets < 4 * requests)
        sets *= 2;
    return (struct cache){
        .entries = ARENA_NEW(arena, struct cache_entry, sets * WAYS), .sets = sets, .capacity = capacity};
}

static struct cache_entry *find_line(struct cache *cache, uint64_t line, uint32_t burst)
{
    struct cache_entry *set = &cache->entries[(scramble(line) & (cache->sets - 1)) * WAYS], *victim = set;
    for (struct cache_entry *entry = set; entry < set + WAYS; entry++) {
        if (entry->present && entry->line == line) {
            if (cache->arrivals - entry->arrivals < cache->capacity)
                return entry;
            if (burst && entry->burst == burst) {
                cache->arrivals++; /* it still takes a place that the others need */
                return entry;
            }
            victim = entry;
            break;
        }
        if (entry->lookup < victim->lookup)
            victim = entry;
    }
    cache->arrivals++;
    *victim = (struct cache_entry){.line = line};
    return victim;
}

struct cache_outcome cache_load(struct cache *cache, const struct request_shape *shape, uint32_t burst)
{
    struct cache_outcome outcome = {0};
    for (const struct line_use *use = shape->lines; use < shape->lines + shape->line_count; use++) {
        struct cache_entry *entry = find_line(cache, use->line, burst);
        uint32_t missed = use->sectors & ~entry->present;
        entry->pending = (entry->moment == cache->moment ? entry->pending : 0) | missed;
        entry->present |= missed;
        entry->moment = cache->moment;
        entry->burst = burst;
        entry->arrivals = cache->arrivals;
        entry->lookup = ++cache->lookups;
        outcome.missed_sectors += (uint32_t)__builtin_popcount(missed);
        outcome.waits = outcome.waits || (entry->pending & use->sectors);
    }
    return outcome;
}
