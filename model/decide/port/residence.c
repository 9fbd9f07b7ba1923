/* Look-ups among an array's kernels, of which a large program has thousands. */
#include "model/decide/port/residence.h"

#include <stdlib.h>
#include <string.h>

static int by_index(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static int by_place(const void *a, const void *b)
{
    return place_compare(*(const struct place *const *)a, *(const struct place *const *)b);
}

/* Returns how many distinct ones there are; they come first. */
static size_t sort_distinct(void *items, size_t count, size_t size,
                            int (*compare)(const void *, const void *))
{
    char *bytes = items;
    size_t kept = 0;
    if (count)
        qsort(items, count, size, compare);
    for (size_t i = 0; i < count; i++)
        if (!kept || compare(bytes + (kept - 1) * size, bytes + i * size) != 0)
            memmove(bytes + kept++ * size, bytes + i * size, size);
    return kept;
}

void index_kernels(struct residence *residence)
{
    struct arena *arena = residence->porting->arena;
    const struct node *nodes = residence->porting->profile->nodes.items;
    index_list holders = {0};
    place_list places = {0};
    *LIST_PUSH(arena, holders) = PROFILE_ROOT;
    LIST_EACH (kernel, residence->kernels)
        for (uint32_t node = *kernel; node != PROFILE_ROOT; node = nodes[node].parent) {
            *LIST_PUSH(arena, holders) = node;
            *LIST_PUSH(arena, places) = &nodes[node].place;
            LIST_EACH (call, nodes[node].path)
                *LIST_PUSH(arena, places) = call;
        }
    holders.count = sort_distinct(holders.items, holders.count, sizeof *holders.items, by_index);
    places.count = sort_distinct(places.items, places.count, sizeof(const struct place *), by_place);
    residence->holders = holders;
    residence->kernel_places = places;
}

bool holds_kernel(const struct residence *residence, uint32_t node)
{
    return bsearch(&node, residence->holders.items, residence->holders.count, sizeof node, by_index) != NULL;
}

static size_t places_before(place_list places, struct place limit)
{
    size_t low = 0, high = places.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (place_compare(places.items[middle], &limit) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

place_list kernel_places_between(const struct residence *residence, const char *file, uint32_t first,
                                 uint32_t last)
{
    place_list places = residence->kernel_places;
    size_t start = places_before(places, (struct place){file, "", first, 0});
    size_t count = places_before(places, (struct place){file, "", last, UINT32_MAX}) - start;
    return (place_list){places.items + start, count, count};
}
