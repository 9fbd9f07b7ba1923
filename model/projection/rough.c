#include "model/projection/rough.h"

#include "model/projection/libraries.h"

#include <math.h>

/* All assumed. A product needs a tile of its result for each unit, to reach the library's rate. */
static const double tile_results = 64 * 64;
static const struct error_range routine_range = {0.7, 2}, rough_range = {0.33, 3};

static double dram_seconds(const struct target *target, double bytes)
{
    return bytes /
           (target->dram_bandwidth * fmin(target->dram_read_efficiency, target->dram_write_efficiency));
}

static double fused_per_second(const struct target *target, double lanes)
{
    return lanes * target->compute_units * target->clock * target->pipe_efficiency;
}

/* Fills the rest from the launches and the bounds. */
static void complete(struct kernel_estimate *estimate, const struct target *target, enum launch_mode launch,
                     struct error_range range)
{
    double launches = fmax((double)estimate->launches, 1), *bounds = estimate->bound_seconds, longest = 0;
    for (int bound = 0; bound < BOUND_COUNT; bound++)
        longest = fmax(longest, bounds[bound]);
    estimate->kernel_seconds = longest + launches * target->shortest_kernel;
    estimate->launch_seconds = launch == LAUNCH_SYNCED
                                   ? launches * target->launch_sync
                                   : fmax(launches * target->launch_gap,
                                          launches * target->launch_period - estimate->kernel_seconds);
    bounds[BOUND_LAUNCH] = launches * target->shortest_kernel + estimate->launch_seconds;
    estimate->bound = bound_largest(bounds, BOUND_COMPUTE);
    estimate->low_seconds = range.low * estimate_seconds(estimate);
    estimate->high_seconds = range.high * estimate_seconds(estimate);
}

static double routine_rate(const struct target *target, struct routine_shape shape)
{
    bool single = shape.element_bytes == sizeof(float);
    double plain = 2 * fused_per_second(target, single ? target->fp32_lanes : target->fp64_lanes);
    double sustained = single ? target->gemm_fp32 : target->gemm_fp64;
    if (!shape.matrix_product)
        return plain;
    double busy_units = fmin(ceil(shape.results / tile_results), target->compute_units);
    return (sustained > 0 ? sustained : plain) * busy_units / target->compute_units;
}

struct kernel_estimate estimate_routine(const struct target *target, const struct outside_call *call,
                                        enum launch_mode launch)
{
    struct routine_shape shape = routine_shape(call);
    double largest_calls = (double)call->library.flops / shape.flops;
    struct kernel_estimate estimate = {.launches = call->count};
    estimate.bound_seconds[BOUND_COMPUTE] = (double)call->library.flops / routine_rate(target, shape);
    estimate.bound_seconds[BOUND_DRAM] = dram_seconds(target, largest_calls * shape.bytes);
    complete(&estimate, target, launch, routine_range);
    return estimate;
}

struct kernel_estimate estimate_roughly(const struct profile *profile, const struct target *target,
                                        const struct source_loop *loop, double threads,
                                        enum launch_mode launch)
{
    double fp64_ops = 0, all_ops = 0, touched = 0;
    for (int op = 0; op < OP_INDEX; op++) {
        all_ops += (double)loop->work.ops[op];
        fp64_ops += op < OP_FP32_ADD ? (double)loop->work.ops[op] : 0;
    }
    struct kernel_estimate estimate = {.threads = threads};
    LIST_EACH (node, loop->nodes) {
        estimate.launches += profile->nodes.items[*node].calls;
        LIST_EACH (use, profile->nodes.items[*node].uses)
            touched += (double)use->total.exposed + (double)use->total.written;
    }
    double waits = (double)loop->work.bytes_loaded / sizeof(double) / target->loads_in_flight;
    double resident = fmin(fmax(threads, 1), (double)target->compute_units * target->max_threads_per_unit);
    estimate.bound_seconds[BOUND_COMPUTE] = fmax(fp64_ops / fused_per_second(target, target->fp64_lanes),
                                                 all_ops / fused_per_second(target, target->fp32_lanes));
    estimate.bound_seconds[BOUND_DRAM] = dram_seconds(target, touched);
    estimate.bound_seconds[BOUND_LATENCY] =
        (all_ops * target->fp32_latency + waits * target->dram_latency) / resident / target->clock;
    complete(&estimate, target, launch, rough_range);
    return estimate;
}
