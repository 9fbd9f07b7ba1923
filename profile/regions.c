#include "profile/regions.h"

#include <math.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

const char *counter_name(enum counter_kind counter)
{
    static const char *const names[COUNTER_COUNT] = {
        [COUNTER_FP64_FLOPS] = "fp64_flops", [COUNTER_FP32_FLOPS] = "fp32_flops",
        [COUNTER_FLOPS] = "flops",           [COUNTER_LOADS] = "loads",
        [COUNTER_STORES] = "stores",         [COUNTER_L2_BYTES] = "l2_bytes",
        [COUNTER_L3_BYTES] = "l3_bytes",     [COUNTER_DRAM_BYTES] = "dram_bytes"};
    return names[counter];
}

const struct counter_source *counter_source_of(const struct profile *profile, enum counter_kind counter)
{
    LIST_EACH (source, profile->counting.sources)
        if (source->counter == counter)
            return source;
    return NULL;
}

bool region_knows_flops(const struct profile *profile, const struct counted_region *region)
{
    if (region_reading(region, COUNTER_FLOPS))
        return true;
    for (enum counter_kind counter = COUNTER_FP64_FLOPS; counter <= COUNTER_FP32_FLOPS; counter++)
        if (counter_source_of(profile, counter) && !region_reading(region, counter))
            return false;
    return region_reading(region, COUNTER_FP64_FLOPS) || region_reading(region, COUNTER_FP32_FLOPS);
}

static void reading_add(struct counter_reading *sum, const struct counter_reading *more)
{
    sum->value += more->value;
    sum->spread = fmax(sum->spread, more->spread);
}

bool regions_reading(const struct profile *profile, index_list nodes, enum counter_kind counter,
                     struct counter_reading *sum)
{
    *sum = (struct counter_reading){.counter = counter};
    LIST_EACH (node, nodes) {
        const struct counter_reading *reading = region_reading(&profile->nodes.items[*node].region, counter);
        if (!reading)
            return false;
        reading_add(sum, reading);
    }
    return nodes.count > 0;
}

void region_add(struct counted_region *sum, const struct counted_region *more)
{
    size_t kept = 0;
    LIST_EACH (reading, sum->readings) {
        const struct counter_reading *other = region_reading(more, reading->counter);
        if (!other)
            continue;
        reading_add(reading, other);
        sum->readings.items[kept++] = *reading;
    }
    sum->readings.count = kept;
    sum->seconds_spread = fmax(sum->seconds_spread, more->seconds_spread);
    sum->unmatched |= more->unmatched;
    sum->iterations += more->iterations;
    sum->declared &= more->declared;
}

void counting_add(struct arena *arena, struct counting *sum, const struct counting *more)
{
    if (sum->kind == COUNTING_NONE) {
        *sum = *more;
        LIST_OWN(arena, sum->sources);
        return;
    }
    LIST_EACH (source, sum->sources)
        LIST_EACH (other, more->sources)
            if (other->counter == source->counter && !*source->problem && (*other->problem || other->proxy))
                *source = *other;
}

static uint64_t hash_name(const char *name, uint64_t seed)
{
    return XXH64(name, strlen(name), seed);
}

static const struct place nowhere = {.file = "", .function = ""};

static struct node blank_node(void)
{
    return (struct node){.place = nowhere,
                         .verdict = {.subject = "", .first = nowhere, .second = nowhere},
                         .doubt = "",
                         .marked_by = "",
                         .region.name = ""};
}

struct profile regions_start(struct arena *arena)
{
    struct profile profile = {.producer = "offgauge " OFFGAUGE_VERSION,
                              .cpu = {.source = CPU_MARKED, .model = "", .program = ""},
                              .counting = {.kind = COUNTING_REGIONS, .table = "", .runs = 1, .repeats = 1}};
    struct node *root = LIST_PUSH(arena, profile.nodes);
    *root = blank_node();
    root->calls = root->iterations = 1;
    return profile;
}

static struct place place_of_name(struct arena *arena, const struct profile *profile, const char *name,
                                  const char *file, uint32_t line)
{
    for (size_t i = 1; i < profile->nodes.count; i++)
        if (strcmp(profile->nodes.items[i].region.name, name) == 0)
            return profile->nodes.items[i].place;
    return (struct place){arena_string(arena, file), arena_string(arena, name), .line = line};
}

uint32_t regions_enter(struct arena *arena, struct profile *profile, uint32_t parent, const char *name,
                       const char *file, uint32_t line)
{
    uint64_t key = hash_name(name, profile->nodes.items[parent].key);
    for (uint32_t i = parent + 1; i < profile->nodes.count; i++)
        if (profile->nodes.items[i].key == key)
            return i;
    uint32_t enclosing = profile->nodes.items[parent].depth;
    if (profile->nodes.count == REGION_LIMIT || enclosing == PROFILE_LEVELS)
        return PROFILE_ROOT;
    struct node node = blank_node();
    node.key = key;
    node.parent = parent;
    node.depth = enclosing + 1;
    node.place = place_of_name(arena, profile, name, file, line);
    node.region.name = node.place.function;
    node.fewest_trips = node.most_trips = 1;
    node.trips.base = 1;
    node.trips.strides.items = ARENA_NEW(arena, struct stride, enclosing);
    node.trips.strides.count = node.trips.strides.capacity = enclosing;
    *LIST_PUSH(arena, profile->nodes) = node;
    return (uint32_t)profile->nodes.count - 1;
}

static uint32_t find_array(struct arena *arena, struct profile *profile, const char *name, uint32_t ordinal)
{
    uint64_t key = hash_name(name, ordinal);
    for (uint32_t i = 0; i < profile->arrays.count; i++)
        if (profile->arrays.items[i].key == key)
            return i;
    *LIST_PUSH(arena, profile->arrays) =
        (struct array){key, arena_string(arena, name), nowhere, STORAGE_HEAP, .ordinal = ordinal};
    return (uint32_t)profile->arrays.count - 1;
}

static void add_use(struct arena *arena, struct profile *profile, struct node *node, struct array_use use)
{
    struct array *array = &profile->arrays.items[use.array];
    if (use.largest.touched > array->bytes)
        array->bytes = use.largest.touched;
    LIST_EACH (known, node->uses)
        if (known->array == use.array) {
            array_use_add(known, &use);
            return;
        }
    *LIST_PUSH(arena, node->uses) = use;
}

void regions_declare(struct arena *arena, struct profile *profile, uint32_t node, const char *name,
                     uint32_t ordinal, struct array_use use)
{
    use.array = find_array(arena, profile, name, ordinal);
    add_use(arena, profile, &profile->nodes.items[node], use);
    profile->nodes.items[node].region.declared = true;
}

/* A call cannot have used more data than it moved, or than the process had. */
static void assume_array(struct arena *arena, struct profile *profile, struct node *node,
                         uint64_t memory_bytes)
{
    const struct counter_reading *traffic = region_traffic(&node->region);
    if (!traffic || !node->calls)
        return;
    uint64_t bytes = traffic->value / node->calls;
    bytes = bytes < memory_bytes ? bytes : memory_bytes;
    uint64_t total = bytes * node->calls;
    const char *name = arena_format(arena, "assumed data of %s", node->region.name);
    add_use(arena, profile, node,
            (struct array_use){find_array(arena, profile, name, 0), .calls = node->calls,
                               .total = {total, total, total, total},
                               .largest = {bytes, bytes, bytes, bytes}});
}

static void read_results_at_end(struct arena *arena, struct profile *profile)
{
    uint32_t last = PROFILE_ROOT;
    for (uint32_t i = 1; i < profile->nodes.count; i++)
        last = profile->nodes.items[i].parent == PROFILE_ROOT ? i : last;
    *LIST_PUSH(arena, profile->segments) = (struct segment){.node = PROFILE_ROOT, .count = 1};
    for (uint32_t i = 0; i < profile->arrays.count; i++) {
        const struct array *array = &profile->arrays.items[i];
        struct access *access = LIST_PUSH(arena, profile->accesses);
        *access = (struct access){.key = array->key,
                                  .place = nowhere,
                                  .variable = array->name,
                                  .kind = ACCESS_LOAD,
                                  .bytes = array->bytes,
                                  .array = i,
                                  .after = last};
        *LIST_PUSH(arena, access->arrays) = (struct array_share){i, array->bytes};
    }
}

void regions_finish(struct arena *arena, struct profile *profile, uint64_t memory_bytes)
{
    for (size_t i = 1; i < profile->nodes.count; i++) {
        struct node *node = &profile->nodes.items[i];
        node->iterations = node->calls;
        if (!node->region.declared)
            assume_array(arena, profile, node, memory_bytes);
    }
    read_results_at_end(arena, profile);
    profile_link(arena, profile);
}
