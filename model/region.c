#include "model/region.h"

#include "profile/regions.h"

#include <math.h>

/* What the slow end of the range allows for. */
static const double unfused_cost = 2;     /* no multiply fuses with an add */
static const double uncoalesced_cost = 4; /* each 8-byte word moves a 32-byte sector */
static const double unseen_writes = 2;    /* a proxy sees no write-backs */

static const double flops_per_fused = 2, word_bytes = 8;

/* Of one call. */
struct demand {
    double fp64, fp32, either; /* operations */
    double threads;            /* 0: as many as the device can use */
    double declared_bytes;     /* read plus written; 0 without hints */
    double memory_bytes, l2_bytes;
    bool proxy, repeated;
    double spread;
};

const char *region_unpriceable(const struct profile *profile, uint32_t node)
{
    const struct counted_region *region = &profile->nodes.items[node].region;
    if (region->unmatched || !profile->nodes.items[node].calls)
        return "its end marker was not reached, so its counts are not available";
    if (!region_knows_flops(profile, region))
        return "its floating-point operations are not available";
    if (!region_traffic(region) && !region->declared)
        return "its memory traffic is not available, and no offgauge_reads or offgauge_writes gives it";
    return NULL;
}

const char *region_unportable(const struct profile *profile, uint32_t node)
{
    const struct node *own = &profile->nodes.items[node];
    if (own->children.count && !own->region.iterations)
        return "it holds other regions, and no offgauge_parallel says that it is one kernel";
    const char *unpriceable = region_unpriceable(profile, node);
    if (!unpriceable && own->region.iterations && own->region.iterations <= own->calls)
        return "offgauge_parallel gives it only one iteration";
    return unpriceable;
}

static double per_call(const struct node *node, const struct counter_reading *reading, struct demand *demand)
{
    if (!reading)
        return 0;
    demand->spread = fmax(demand->spread, reading->spread);
    return (double)reading->value / (double)node->calls;
}

static struct demand demand_of(const struct profile *profile, const struct node *node)
{
    const struct counted_region *region = &node->region;
    const struct counter_source *dram = counter_source_of(profile, COUNTER_DRAM_BYTES);
    struct demand demand = {.threads = (double)region->iterations / (double)node->calls,
                            .proxy = dram && dram->proxy,
                            .repeated = node->calls > 1};
    demand.fp64 = per_call(node, region_reading(region, COUNTER_FP64_FLOPS), &demand);
    demand.fp32 = per_call(node, region_reading(region, COUNTER_FP32_FLOPS), &demand);
    demand.either = per_call(node, region_reading(region, COUNTER_FLOPS), &demand);
    demand.either = fmax(0, demand.either - demand.fp64 - demand.fp32);
    demand.memory_bytes = per_call(node, region_traffic(region), &demand);
    demand.l2_bytes = per_call(node, region_reading(region, COUNTER_L3_BYTES), &demand);
    if (region->declared)
        LIST_EACH (use, node->uses)
            demand.declared_bytes +=
                ((double)use->total.read + (double)use->total.written) / (double)node->calls;
    return demand;
}

static double compute_seconds(const struct target *target, const struct demand *demand, double fp64,
                              double fp32)
{
    double units = target->compute_units;
    if (demand->threads > 0)
        units = fmin(units, ceil(demand->threads / target->warp_width));
    double cycles = fmax(fp64 / target->fp64_lanes, fp32 / target->fp32_lanes) / flops_per_fused;
    return cycles / units / target->pipe_efficiency / target->clock;
}

/* A thread issues one instruction a cycle at best, and keeps only so many loads in flight. */
static double latency_seconds(const struct target *target, const struct demand *demand, double bytes,
                              double latency)
{
    if (demand->threads <= 0)
        return 0;
    double arithmetic = (demand->fp64 + demand->fp32 + demand->either) / flops_per_fused;
    double waits = bytes / word_bytes / target->loads_in_flight * latency;
    return fmax(arithmetic, waits) / demand->threads / target->clock;
}

/* Without hints nothing says that the data would stay in a cache. */
static bool stays_in(const struct target *target, const struct demand *demand, double cache_bytes)
{
    return demand->repeated && demand->declared_bytes > 0 &&
           demand->declared_bytes <= target->warm_share * cache_bytes;
}

static void fill_bounds(const struct target *target, const struct demand *demand, enum port port,
                        double seconds[BOUND_COUNT])
{
    bool compulsory = port == PORT_IDEAL && demand->declared_bytes > 0;
    double bytes = compulsory ? demand->declared_bytes : fmax(demand->declared_bytes, demand->memory_bytes);
    double l2_bytes = port == PORT_IDEAL ? bytes : fmax(bytes, demand->l2_bytes);
    bool in_l2 = stays_in(target, demand, target->l2_size);
    bool cached = in_l2 || stays_in(target, demand, target->llc_size);
    seconds[BOUND_COMPUTE] = compute_seconds(target, demand, demand->fp64 + demand->either, demand->fp32);
    seconds[BOUND_L2] = l2_bytes / target->l2_read_width / target->clock;
    seconds[BOUND_LLC] = !in_l2 && target->llc_size > 0 ? bytes / target->llc_bandwidth : 0;
    seconds[BOUND_DRAM] = cached ? 0 : bytes / target->dram_bandwidth / target->dram_read_efficiency;
    seconds[BOUND_LATENCY] =
        latency_seconds(target, demand, bytes, cached ? target->l2_latency : target->dram_latency);
}

static double fastest_seconds(const struct target *target, struct demand demand)
{
    double seconds[BOUND_COUNT] = {0};
    demand.fp32 += demand.either;
    demand.either = 0;
    fill_bounds(target, &demand, PORT_IDEAL, seconds);
    return seconds[bound_largest(seconds, BOUND_LAUNCH)] * fmax(0, 1 - demand.spread);
}

static double slowest_seconds(const struct target *target, struct demand demand)
{
    double seconds[BOUND_COUNT] = {0};
    demand.memory_bytes *= demand.proxy ? unseen_writes : 1;
    fill_bounds(target, &demand, PORT_DIRECT, seconds);
    double compute = seconds[BOUND_COMPUTE];
    seconds[BOUND_COMPUTE] = 0;
    return (unfused_cost * compute + uncoalesced_cost * seconds[bound_largest(seconds, BOUND_LAUNCH)]) *
           (1 + demand.spread);
}

static double launch_seconds(const struct target *target, enum launch_mode mode, double kernel_seconds)
{
    return mode == LAUNCH_SYNCED ? target->launch_sync
                                 : fmax(target->launch_gap, target->launch_period - kernel_seconds);
}

static double launched_seconds(const struct target *target, enum launch_mode mode, double work_seconds)
{
    double kernel_seconds = work_seconds + target->shortest_kernel;
    return kernel_seconds + launch_seconds(target, mode, kernel_seconds);
}

static struct kernel_estimate estimate_of(const struct target *target, const struct kernel_request *request,
                                          struct demand demand, uint64_t calls)
{
    struct kernel_estimate estimate = {.launches = calls, .threads = demand.threads};
    double *bounds = estimate.bound_seconds, launches = (double)calls;
    fill_bounds(target, &demand, request->port, bounds);
    double seconds = bounds[bound_largest(bounds, BOUND_LAUNCH)] + target->shortest_kernel;
    double on_top = launch_seconds(target, request->launch, seconds);
    bounds[BOUND_LAUNCH] = target->shortest_kernel + on_top;
    estimate.bound = bound_largest(bounds, BOUND_LAUNCH);
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        bounds[bound] *= launches;
    estimate.kernel_seconds = launches * seconds;
    estimate.launch_seconds = launches * on_top;
    struct error_range range = error_range_of(estimate.bound, target_support(target));
    estimate.low_seconds =
        launches * range.low * launched_seconds(target, request->launch, fastest_seconds(target, demand));
    estimate.high_seconds =
        launches * range.high * launched_seconds(target, request->launch, slowest_seconds(target, demand));
    return estimate;
}

bool region_estimate(const struct profile *profile, const struct target *target,
                     const struct kernel_request *request, struct kernel_estimate *estimate,
                     struct error *error)
{
    const struct node *node = &profile->nodes.items[request->node];
    const char *unpriceable = region_unpriceable(profile, request->node);
    if (unpriceable) {
        error_set(error, "the region '%s' cannot be priced: %s", node->region.name, unpriceable);
        return error_hint(error, "'offgauge loops' gives the cause");
    }
    if (request->mapping.collapse > 1 || request->mapping.block[0]) {
        error_set(error, "the region '%s' has no known loops to collapse or to lay out in blocks",
                  node->region.name);
        return error_hint(error, "leave those out, or build the program with offgauge-cc");
    }
    *estimate = estimate_of(target, request, demand_of(profile, node), node->calls);
    return true;
}
