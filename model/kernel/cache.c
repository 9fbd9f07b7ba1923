#include "model/kernel/cache.h"

#include "model/kernel/numbers.h"

/* The table has several places for each line of any real L1. Its size does not depend on the capacity, so
 * that a larger cache holds all that a smaller one does. */
enum { WAYS = 8, MOST_BUCKETS = 1024 };

struct cache_entry {
    uint64_t line;
    double arrivals;                /* its set's, at its last use */
    uint32_t lookup, moment, burst; /* likewise */
    uint32_t present, pending;      /* sectors; the second were asked for at `moment` */
};

struct cache cache_create(struct arena *arena, double lines, uint32_t sets, double requests)
{
    size_t buckets = 1;
    while (buckets < MOST_BUCKETS && (double)buckets < 4 * requests)
        buckets *= 2;
    return (struct cache){.entries = ARENA_NEW(arena, struct cache_entry, buckets * WAYS),
                          .buckets = buckets,
                          .sets = sets,
                          .capacity = ceil(lines / sets)};
}

void cache_empty(struct cache *cache)
{
    for (uint32_t set = 0; set < cache->sets; set++)
        cache->arrivals.sets[set] += cache->capacity;
}

void cache_repeat(struct cache *cache, const struct cache_arrivals *before, double times)
{
    for (uint32_t set = 0; set < cache->sets; set++)
        cache->arrivals.sets[set] +=
            fmin(ceil((cache->arrivals.sets[set] - before->sets[set]) * times), cache->capacity);
}

static double *arrivals_of(struct cache *cache, uint64_t line)
{
    return &cache->arrivals.sets[line & (cache->sets - 1)];
}

static struct cache_entry *find_line(struct cache *cache, uint64_t line, uint32_t burst)
{
    struct cache_entry *bucket = &cache->entries[(scramble(line) & (cache->buckets - 1)) * WAYS],
                       *victim = bucket;
    double *arrivals = arrivals_of(cache, line);
    for (struct cache_entry *entry = bucket; entry < bucket + WAYS; entry++) {
        if (entry->present && entry->line == line) {
            if (*arrivals - entry->arrivals < cache->capacity)
                return entry;
            if (burst && entry->burst == burst) {
                ++*arrivals; /* it still takes a place that the others need */
                return entry;
            }
            victim = entry;
            break;
        }
        if (entry->lookup < victim->lookup)
            victim = entry;
    }
    ++*arrivals;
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
        entry->arrivals = *arrivals_of(cache, use->line);
        entry->lookup = ++cache->lookups;
        outcome.missed_sectors += (uint32_t)__builtin_popcount(missed);
        outcome.waits = outcome.waits || (entry->pending & use->sectors);
    }
    return outcome;
}
