#include "staging.h"

#include <math.h>
#include <stdint.h>

enum {
    USUAL_THREADS_PER_UNIT = 2048, /* where the driver does not say */
    SMALLEST_HALVED = 64,
};

double workload_bytes(const struct bench_workload *workload, struct bench_sizes sizes)
{
    double bytes = 0;
    for (const struct bench_array *array = workload->arrays; array->extent; array++)
        bytes += (double)bench_array_bytes(workload, array, sizes);
    return bytes;
}

static const struct bench_array *largest_array(const struct bench_workload *workload,
                                               struct bench_sizes sizes)
{
    const struct bench_array *largest = workload->arrays;
    for (const struct bench_array *array = workload->arrays; array->extent; array++)
        if (bench_array_bytes(workload, array, sizes) > bench_array_bytes(workload, largest, sizes))
            largest = array;
    return largest;
}

static bool require_features(struct device *device, const struct bench_workload *workload)
{
    static const char *const names[] = {"fp64", "fp16", "64-bit atomics", "floating-point atomics"};
    unsigned needs = workload->needs;
    for (const struct bench_array *array = workload->arrays; array->extent; array++)
        needs |= array->element == ELEMENT_FP64 ? FEATURE_FP64 : 0;
    for (size_t bit = 0; bit < COUNT_OF(names); bit++)
        if (needs & ~device->features & 1u << bit)
            return device_skip(device, "this device and back end have no %s", names[bit]);
    return true;
}

bool fit_workload(const struct bench *bench, const struct bench_workload *workload, struct bench_sizes *sizes)
{
    if (!require_features(bench->device, workload))
        return false;
    if (workload->per_unit && !bench->quick)
        sizes->n *= (int)bench->device->facts.compute_units;
    for (;;) {
        const struct bench_array *largest = largest_array(workload, *sizes);
        if (require_room(bench, workload_bytes(workload, *sizes),
                         (double)bench_array_bytes(workload, largest, *sizes)))
            return true;
        int *size = largest->extent == EXTENT_TABLE ? &sizes->table : &sizes->n;
        if (workload->last_table || *size < SMALLEST_HALVED)
            return false;
        *size /= 2;
    }
}

struct launch launch_for(const struct device *device, const struct bench_workload *workload,
                         struct bench_sizes sizes)
{
    struct launch launch = {workload->kernel, .sizes = sizes, .blocks = {1, 1, 1}, .block = {1, 1, 1}};
    for (int axis = 0; axis < bench_dimensions(workload); axis++) {
        launch.block[axis] = workload->block[axis] ? (unsigned)workload->block[axis] : BENCH_BLOCK;
        launch.blocks[axis] = ((unsigned)sizes.n + launch.block[axis] - 1) / launch.block[axis];
    }
    if (workload->reduction) {
        double threads = device->facts.max_threads_per_unit;
        double blocks_per_unit = floor((isnan(threads) ? USUAL_THREADS_PER_UNIT : threads) / BENCH_BLOCK);
        launch.blocks[0] = (unsigned)fmin(launch.blocks[0], device->facts.compute_units * blocks_per_unit);
    }
    return launch;
}

static struct copy copy_of(const struct staged *staged, int index, bool to_device)
{
    size_t bytes =
        bench_array_bytes(staged->workload, &staged->workload->arrays[index], staged->launch.sizes);
    return (struct copy){staged->launch.arrays[index], staged->host[index], bytes, to_device};
}

bool stage(struct device *device, const struct bench_workload *workload, struct bench_sizes sizes,
           struct staged *staged)
{
    *staged = (struct staged){device, workload, .launch = launch_for(device, workload, sizes)};
    for (int i = 0; workload->arrays[i].extent; i++) {
        size_t bytes = bench_array_bytes(workload, &workload->arrays[i], sizes);
        if (!device_array(device, bytes, &staged->launch.arrays[i]) ||
            !device_pageable_memory(device, bytes, &staged->host[i]))
            return false;
    }
    bench_fill(workload, sizes, staged->host);
    for (int i = 0; workload->arrays[i].extent; i++)
        if (!device_copy_now(device, copy_of(staged, i, true)))
            return false;
    return true;
}

static double value_at(enum bench_element element, const void *data, size_t i)
{
    return element == ELEMENT_FP32    ? ((const float *)data)[i]
           : element == ELEMENT_FP64  ? ((const double *)data)[i]
           : element == ELEMENT_INT32 ? ((const uint32_t *)data)[i]
                                      : (double)((const uint64_t *)data)[i];
}

bool check_output(struct device *device, enum bench_element element, const void *got, size_t length,
                  const void *expected, size_t period)
{
    /* Devices fuse, add in another order and have their own math libraries. */
    const double tolerance = element == ELEMENT_FP32 ? 1e-3 : element == ELEMENT_FP64 ? 1e-9 : 0;
    for (size_t i = 0, twin = 0; i < length; i++, twin = twin + 1 < period ? twin + 1 : 0) {
        double value = value_at(element, got, i), wanted = value_at(element, expected, twin);
        if (!(fabs(value - wanted) <= tolerance * fabs(wanted)))
            return device_wrong(device, "element %zu of its output is %.12g, and the C twin's is %.12g", i,
                                value, wanted);
    }
    return true;
}

static bool check_array(const struct staged *staged, int index, struct bench_sizes twin_sizes)
{
    const struct bench_workload *workload = staged->workload;
    const struct bench_array *array = &workload->arrays[index];
    struct copy copy = copy_of(staged, index, false);
    return device_pageable_memory(staged->device, copy.bytes, &copy.host) &&
           device_copy_now(staged->device, copy) &&
           check_output(staged->device, array->element, copy.host,
                        bench_array_length(workload, array, staged->launch.sizes), staged->host[index],
                        bench_array_length(workload, array, twin_sizes));
}

bool check_against_twin(const struct staged *staged)
{
    struct device *device = staged->device;
    const struct bench_workload *workload = staged->workload;
    for (int i = 0; workload->arrays[i].extent; i++)
        if (bench_is_output(&workload->arrays[i]) && !device_copy_now(device, copy_of(staged, i, true)))
            return false;
    if (!device->backend->launch(device, &staged->launch, 0) || !device->backend->wait(device))
        return false;
    struct bench_sizes twin_sizes = staged->launch.sizes;
    if (workload->periodic)
        twin_sizes.n = bench_period(twin_sizes);
    bench_run_twin(workload->kernel, staged->host, twin_sizes);
    for (int i = 0; workload->arrays[i].extent; i++)
        if (bench_is_output(&workload->arrays[i]) && !check_array(staged, i, twin_sizes))
            return false;
    return true;
}

bool time_staged(void *staged, int count, double *seconds)
{
    const struct staged *work = staged;
    return work->device->backend->time_launches(work->device, &work->launch, count, seconds);
}
