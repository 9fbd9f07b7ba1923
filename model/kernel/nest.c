#include "model/kernel/nest.h"

#include <stdlib.h>

static int by_id(const void *a, const void *b)
{
    uint32_t left = ((const struct id_pair *)a)->id, right = ((const struct id_pair *)b)->id;
    return (left > right) - (left < right);
}

static void id_map_add(struct arena *arena, id_map *map, uint32_t id)
{
    uint32_t index = (uint32_t)map->count;
    *LIST_PUSH(arena, *map) = (struct id_pair){id, index};
}

static void id_map_sort(id_map *map)
{
    if (map->count)
        qsort(map->items, map->count, sizeof *map->items, by_id);
}

uint32_t id_map_find(const id_map *map, uint32_t id)
{
    struct id_pair key = {.id = id};
    const struct id_pair *found =
        map->count ? bsearch(&key, map->items, map->count, sizeof key, by_id) : NULL;
    return found ? found->index : NEST_NONE;
}

static void add_segments(struct arena *arena, struct nest *nest, struct nest_loop *loop, uint32_t index)
{
    uint64_t most = 0;
    loop->segments.first = (uint32_t)nest->segments.count;
    LIST_EACH (id, loop->node->segments) {
        const struct segment *segment = &nest->profile->segments.items[*id];
        if (!segment->per_call && segment->count > most) {
            most = segment->count;
            loop->header = (uint32_t)nest->segments.count;
        }
        *LIST_PUSH(arena, nest->segments) = (struct nest_segment){segment, index};
        id_map_add(arena, &nest->segment_ids, *id);
    }
    loop->segments.end = (uint32_t)nest->segments.count;
}

static void add_accesses(struct arena *arena, struct nest *nest, struct nest_loop *loop, uint32_t index)
{
    loop->accesses.first = (uint32_t)nest->accesses.count;
    LIST_EACH (id, loop->node->accesses) {
        const struct access *access = &nest->profile->accesses.items[*id];
        *LIST_PUSH(arena, nest->accesses) = (struct nest_access){.access = access, .loop = index};
        id_map_add(arena, &nest->access_ids, *id);
    }
    loop->accesses.end = (uint32_t)nest->accesses.count;
}

/* A folded loop's work is counted in its parent. */
static void add_loop(struct arena *arena, struct nest *nest, uint32_t id, uint32_t parent)
{
    uint32_t index = (uint32_t)nest->loops.count;
    struct nest_loop *loop = LIST_PUSH(arena, nest->loops);
    const struct node *node = &nest->profile->nodes.items[id];
    *loop = (struct nest_loop){
        .node = node, .parent = parent, .threaded = index < nest->collapse, .header = NEST_NONE};
    id_map_add(arena, &nest->loop_ids, id);
    add_segments(arena, nest, loop, index);
    add_accesses(arena, nest, loop, index);
    LIST_EACH (child, node->children)
        if (!nest->profile->nodes.items[*child].folded)
            add_loop(arena, nest, *child, index);
    nest->loops.items[index].end = (uint32_t)nest->loops.count;
}

static void add_arrays(struct arena *arena, struct nest *nest)
{
    id_map named = {0};
    LIST_EACH (access, nest->accesses) {
        id_map_add(arena, &named, access->access->array);
        LIST_EACH (share, access->access->arrays)
            id_map_add(arena, &named, share->array);
    }
    id_map_sort(&named);
    LIST_EACH (pair, named) {
        if (pair != named.items && pair->id == pair[-1].id)
            continue;
        struct nest_array array = {.id = pair->id,
                                   .family = (uint32_t)nest->arrays.count,
                                   .bytes = (double)nest->profile->arrays.items[pair->id].bytes};
        *LIST_PUSH(arena, nest->arrays) = array;
        id_map_add(arena, &nest->array_ids, pair->id);
    }
}

static uint32_t family_of(const struct nest *nest, uint32_t array)
{
    while (nest->arrays.items[array].family != array)
        array = nest->arrays.items[array].family;
    return array;
}

static void join_families(struct nest *nest)
{
    LIST_EACH (access, nest->accesses)
        LIST_EACH (share, access->access->arrays) {
            uint32_t a = family_of(nest, access->array);
            uint32_t b = family_of(nest, id_map_find(&nest->array_ids, share->array));
            nest->arrays.items[a > b ? a : b].family = a > b ? b : a;
        }
    for (uint32_t i = 0; i < nest->arrays.count; i++)
        nest->arrays.items[i].family = family_of(nest, i);
}

struct nest nest_build(struct arena *arena, const struct profile *profile, const struct target *target,
                       uint32_t node, struct mapping mapping)
{
    struct nest nest = {.profile = profile,
                        .target = target,
                        .collapse = mapping.collapse,
                        .across_lanes = (mapping.lanes ? mapping.lanes : mapping.collapse) - 1,
                        .first_level = profile->nodes.items[node].depth - 1};
    add_loop(arena, &nest, node, NEST_NONE);
    add_arrays(arena, &nest);
    id_map_sort(&nest.loop_ids);
    id_map_sort(&nest.segment_ids);
    id_map_sort(&nest.access_ids);
    LIST_EACH (access, nest.accesses) {
        access->segment = id_map_find(&nest.segment_ids, access->access->segment);
        access->array = id_map_find(&nest.array_ids, access->access->array);
        access->levels = nest.loops.items[access->loop].node->depth -
                         nest.segments.items[access->segment].segment->per_call;
    }
    join_families(&nest);
    nest_compile(&nest);
    return nest;
}
