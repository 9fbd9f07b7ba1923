#include "validate/score/twin.h"

#include "model/projection/streams.h"
#include "model/roofline.h"
#include "profile/summary.h"

#include <math.h>
#include <string.h>

static const double control_launch_seconds = 5e-6;

struct bench_sizes twin_sizes(const struct bench_result *result)
{
    struct bench_sizes sizes = result->sizes;
    sizes.n /= result->streams ? result->streams : 1;
    return sizes;
}

uint32_t twin_node(const struct profile *profile, const struct bench_workload *workload)
{
    for (uint32_t node = PROFILE_ROOT + 1; node < profile->nodes.count; node++) {
        const char *function = profile->nodes.items[node].place.function;
        if (function && strcmp(function, bench_kernel_functions[workload->kernel]) == 0)
            return node;
    }
    return PROFILE_ROOT;
}

static struct mapping mapping_of(const struct bench_workload *workload)
{
    return (struct mapping){(uint32_t)bench_dimensions(workload),
                            .block = {workload->block[0] ? (uint32_t)workload->block[0] : BENCH_BLOCK,
                                      (uint32_t)workload->block[1], (uint32_t)workload->block[2]}};
}

static double peak_seconds(const struct target *target, enum precision precision, double flops, double bytes)
{
    struct roof roof;
    struct error unused;
    if (!roof_find(target, (struct roof_request){.precision = precision}, &roof, &unused))
        return NAN;
    return fmax(flops / roof.flops_per_second, bytes / roof.bytes_per_second);
}

/* No twin mixes precisions. */
static double control_seconds(const struct profile *profile, const struct target *target, uint32_t node)
{
    struct arena scratch = {0};
    const struct work work = profile_work(&scratch, profile)[node];
    arena_free(&scratch);
    const struct node *loop = &profile->nodes.items[node];
    return control_launch_seconds + peak_seconds(target, work.fp64_flops ? PRECISION_FP64 : PRECISION_FP32,
                                                 (double)(work.fp64_flops + work.fp32_flops) / TWIN_LAUNCHES,
                                                 (double)(loop->footprint_read + loop->footprint_written));
}

static struct twin_estimate through_pipeline(const struct target *target,
                                             const struct bench_workload *workload,
                                             const struct bench_result *result, double kernel_seconds)
{
    static const char *const engines[ENGINE_COUNT] = {[ENGINE_COPY_IN] = "copy-in",
                                                      [ENGINE_KERNELS] = "kernels",
                                                      [ENGINE_COPY_OUT] = "copy-out",
                                                      [ENGINE_COPIES] = "copies",
                                                      [ENGINE_STREAMS] = "streams"};
    const double bytes = (double)bench_array_bytes(workload, &workload->arrays[0], twin_sizes(result));
    const struct stages stages = {.in_seconds = copy_seconds(target, TO_DEVICE, MEMORY_PINNED, 1, bytes),
                                  .kernel_seconds = kernel_seconds,
                                  .out_seconds = copy_seconds(target, FROM_DEVICE, MEMORY_PINNED, 1, bytes),
                                  .crowded_seconds = kernel_seconds};
    const struct pipeline_time time =
        pipeline_time(target, stages, result->streams, (uint32_t)result->streams);
    return (struct twin_estimate){time.seconds, NAN, NAN, engines[time.bound]};
}

bool twin_estimate(const struct profile *profile, const struct target *target,
                   const struct bench_workload *workload, const struct bench_result *result,
                   struct twin_estimate *estimate, struct error *error)
{
    const struct kernel_request request = {.node = twin_node(profile, workload),
                                           .mapping = mapping_of(workload)};
    if (request.node == PROFILE_ROOT || profile->nodes.items[request.node].calls != TWIN_LAUNCHES)
        return error_set(error, "its twin's profile does not hold its launches");
    struct kernel_estimate kernel;
    if (!kernel_estimate(profile, target, &request, &kernel, error))
        return false;
    const double queued_seconds = (kernel.kernel_seconds + kernel.launch_seconds) / TWIN_LAUNCHES;
    if (workload->kind == BENCH_PIPELINE)
        *estimate = through_pipeline(target, workload, result, queued_seconds);
    else
        *estimate = (struct twin_estimate){
            queued_seconds, kernel.kernel_seconds / TWIN_LAUNCHES + kernel.cold_seconds,
            control_seconds(profile, target, request.node), bound_name(kernel.bound)};
    return true;
}

static bool same(double one, double other)
{
    return one == other || (isnan(one) && isnan(other));
}

bool twin_estimates_equal(const struct twin_estimate *one, const struct twin_estimate *other)
{
    return same(one->seconds, other->seconds) && same(one->cold_seconds, other->cold_seconds) &&
           same(one->control_seconds, other->control_seconds) && strcmp(one->bound, other->bound) == 0;
}
