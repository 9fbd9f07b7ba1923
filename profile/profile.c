#include "profile/profile.h"

#include <string.h>

void profile_link(struct arena *arena, struct profile *profile)
{
    struct node *nodes = profile->nodes.items;
    for (uint32_t i = 0; i < profile->nodes.count; i++) {
        nodes[i].children = nodes[i].segments = nodes[i].accesses = (index_list){0};
        if (i == PROFILE_ROOT)
            continue;
        struct node *parent = &nodes[nodes[i].parent];
        nodes[i].depth = parent->depth + 1;
        *LIST_PUSH(arena, parent->children) = i;
    }
    for (uint32_t i = 0; i < profile->segments.count; i++) {
        struct node *node = &nodes[profile->segments.items[i].node];
        *LIST_PUSH(arena, node->segments) = i;
    }
    for (uint32_t i = 0; i < profile->accesses.count; i++) {
        struct node *node = &nodes[profile->segments.items[profile->accesses.items[i].segment].node];
        *LIST_PUSH(arena, node->accesses) = i;
    }
}

bool profile_within(const struct profile *profile, uint32_t node, uint32_t ancestor)
{
    while (node > ancestor)
        node = profile->nodes.items[node].parent;
    return node == ancestor;
}

bool stride_regular(const struct stride *stride)
{
    return stride->seen - stride->matched <= stride->seen / 8;
}

bool pattern_exact(const struct pattern *pattern)
{
    LIST_EACH (stride, pattern->strides)
        if (stride->matched != stride->seen)
            return false;
    return true;
}

static void add_bytes(uint64_t *total, uint64_t *largest, uint64_t more_total, uint64_t more_largest)
{
    *total += more_total;
    if (more_largest > *largest)
        *largest = more_largest;
}

void array_use_add(struct array_use *sum, const struct array_use *more)
{
    sum->calls += more->calls;
    if (more->sharing > sum->sharing)
        sum->sharing = more->sharing;
    add_bytes(&sum->total.read, &sum->largest.read, more->total.read, more->largest.read);
    add_bytes(&sum->total.written, &sum->largest.written, more->total.written, more->largest.written);
    add_bytes(&sum->total.exposed, &sum->largest.exposed, more->total.exposed, more->largest.exposed);
    add_bytes(&sum->total.touched, &sum->largest.touched, more->total.touched, more->largest.touched);
}

int place_compare(const struct place *a, const struct place *b)
{
    int by_file = strcmp(a->file, b->file);
    if (by_file)
        return by_file;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

bool path_ends_with(const char *path, const char *ending)
{
    while (strncmp(ending, "./", 2) == 0 || strncmp(ending, "../", 3) == 0)
        ending = strchr(ending, '/') + 1;
    size_t length = strlen(path), wanted = strlen(ending);
    if (wanted > length || strcmp(path + length - wanted, ending) != 0)
        return false;
    return wanted == length || ending[0] == '/' || path[length - wanted - 1] == '/';
}

const struct counter_reading *region_reading(const struct counted_region *region, enum counter_kind counter)
{
    LIST_EACH (reading, region->readings)
        if (reading->counter == counter)
            return reading;
    return NULL;
}

const struct counter_reading *region_traffic(const struct counted_region *region)
{
    const struct counter_reading *found = region_reading(region, COUNTER_DRAM_BYTES);
    found = found ? found : region_reading(region, COUNTER_L3_BYTES);
    return found ? found : region_reading(region, COUNTER_L2_BYTES);
}
