/* Bytes past L2 and past the last-level cache: first uses that are not warm, repeats, and fills. */
#include "model/kernel/model.h"
#include "model/kernel/numbers.h"

/* Below this share of their sectors, writes are sparse and not only ragged at the edges. */
static const double SPARSE_WRITES = 0.75;
/* What belongs to the far half of a split L2 is kept in both. */
static const double SPLIT_COPIES = 1.5;

/* An array that crowds into some channels has only their sets of the cache. */
static double crowded_bytes(const struct launch_model *launch, size_t array)
{
    double bytes = 0;
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
        bytes = fmax(bytes, launch->locality.arrays[array].flows[direction].footprint *
                                (launch->conflicts[array].flows[direction].channels - 1));
    return bytes;
}

/* With `copies` of everything in the cache. */
static double cold_share(const struct target *target, const struct launch_model *launch, size_t array,
                         const struct warmth *warmth, enum beyond cache, double copies)
{
    if (!warmth)
        return 1;
    double distance = warmth->others + launch->locality.footprint + crowded_bytes(launch, array);
    double again = locality_miss_share(target, cache, copies * distance);
    double fresh = locality_miss_share(target, cache, copies * fmax(distance, warmth->fresh_distance));
    return again + warmth->fresh_share * (fresh - again);
}

/* Memory holds whole sectors only, so one that is partly written is read first, unless the kernel reads it
 * too. */
static double fill_bytes(const struct target *target, const struct array_locality *array,
                         const struct array_traffic *traffic, enum beyond cache)
{
    const struct flow *writes = &array->flows[DIRECTION_WRITE];
    if (target->dram_fill_size == 0 || writes->footprint == 0)
        return 0;
    double read = fmin(array->flows[DIRECTION_READ].footprint,
                       writes->footprint * target->dram_granule / target->sector_size);
    double fill = fmin(traffic->partial_sectors * target->sector_size, fmax(0, writes->footprint - read));
    if (writes->exact < SPARSE_WRITES * writes->footprint)
        fill =
            fmax(fill, writes->lines / target->line_size * target->dram_fill_size - writes->footprint - read);
    return fill * traffic->written[cache] / writes->footprint;
}

static void count_array(const struct target *target, const struct array_locality *array, double cold,
                        enum beyond cache, struct array_traffic *traffic)
{
    const struct flow *reads = &array->flows[DIRECTION_READ], *writes = &array->flows[DIRECTION_WRITE];
    /* What L1 catches cannot miss in L2. */
    double reaching = fmax(reads->first, traffic->l2_read * target->dram_granule / target->sector_size);
    /* Each part of a partitioned L2 fetches what its own units ask for. */
    bool copied = target->l2_partitions > 1 && (cache == BEYOND_L2 || target->llc_size == 0);
    double copies = copied ? clamp(ratio(traffic->l2_read, reads->footprint), 1, target->l2_partitions) : 1;
    traffic->read[cache] = fmin(reaching, copies * cold * reads->first + reads->repeated[cache]);
    traffic->written[cache] =
        fmin(fmax(writes->first, traffic->l2_written), cold * writes->first + writes->repeated[cache]);
    traffic->filled[cache] = fill_bytes(target, array, traffic, cache);
}

static void count_requests(const struct kernel_model *kernel, const struct launch_model *launch,
                           struct array_traffic *arrays)
{
    const struct nest *nest = &kernel->nest;
    for (size_t i = 0; i < nest->accesses.count; i++) {
        const struct nest_access *access = &nest->accesses.items[i];
        const struct request_cost *cost = &kernel->requests[i];
        double requests = launch->executions.segments[access->segment].warps[SCOPE_DEVICE] * access->requests;
        double sectors = access->kind == REQUEST_ATOMIC ? cost->written_sectors : cost->read_sectors;
        arrays[access->array].l2_read += requests * sectors * nest->target->sector_size;
        arrays[access->array].l2_written += requests * cost->written_sectors * nest->target->sector_size;
        arrays[access->array].partial_sectors += requests * cost->partial_sectors;
    }
}

static void add_bytes(struct traffic *traffic, enum beyond cache, enum direction direction, double bytes,
                      struct conflict conflict)
{
    (direction == DIRECTION_READ ? traffic->read : traffic->written)[cache] += bytes;
    traffic->charged[cache][direction] +=
        bytes * fmax(conflict.channels, cache == BEYOND_LLC ? conflict.rows : 1);
}

static void add_array(const struct target *target, const struct launch_model *launch, size_t index,
                      double cold, enum beyond cache, struct traffic *traffic)
{
    const struct array_locality *array = &launch->locality.arrays[index];
    struct conflict conflicts[DIRECTION_COUNT];
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        conflicts[direction] = launch->conflicts[index].flows[direction];
        conflicts[direction].rows /=
            dram_stream_factor(target, launch->locality.streams); /* the same cause */
    }
    struct array_traffic *own = &traffic->arrays[index];
    count_array(target, array, cold, cache, own);
    add_bytes(traffic, cache, DIRECTION_READ, own->read[cache], conflicts[DIRECTION_READ]);
    add_bytes(traffic, cache, DIRECTION_READ, own->filled[cache], conflicts[DIRECTION_WRITE]);
    add_bytes(traffic, cache, DIRECTION_WRITE, own->written[cache], conflicts[DIRECTION_WRITE]);
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        const struct flow *flow = &array->flows[direction];
        traffic->compulsory[cache][direction] += cold * flow->exact * ratio(flow->first, flow->footprint);
    }
}

static void add_spills(const struct kernel_model *kernel, const struct launch_model *launch,
                       enum beyond cache, struct traffic *traffic)
{
    const struct target *target = kernel->nest.target;
    double bytes = spilled_words(kernel, launch, SCOPE_DEVICE) * launch->spills.load.read_sectors *
                   target->sector_size * locality_miss_share(target, cache, launch->spills.resident_bytes);
    for (enum direction direction = 0; direction < DIRECTION_COUNT; direction++)
        add_bytes(traffic, cache, direction, bytes, (struct conflict){1, 1});
}

struct traffic traffic_count(struct arena *arena, const struct kernel_model *kernel,
                             const struct launch_model *launch, const struct warmth *warmth)
{
    const struct nest *nest = &kernel->nest;
    struct traffic traffic = {.arrays = ARENA_NEW(arena, struct array_traffic, nest->arrays.count)};
    count_requests(kernel, launch, traffic.arrays);
    for (size_t i = 0; i < nest->arrays.count; i++) {
        const struct warmth *own = warmth ? &warmth[i] : NULL;
        for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++)
            add_array(nest->target, launch, i, cold_share(nest->target, launch, i, own, cache, 1), cache,
                      &traffic);
        /* In a single wave each block comes back to its unit, whose half of L2 may have kept a copy. */
        traffic.arrays[i].not_near =
            launch->grid.waves > 1 ? 1 : cold_share(nest->target, launch, i, own, BEYOND_L2, SPLIT_COPIES);
    }
    for (enum beyond cache = 0; cache < BEYOND_COUNT; cache++)
        add_spills(kernel, launch, cache, &traffic);
    return traffic;
}
