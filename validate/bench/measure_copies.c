/* Times copies between host and device, alone and in a pipeline with a kernel, on the host's clock. */
#include "staging.h"

#include <string.h>

struct timed_copy {
    struct device *device;
    struct copy copy;
};

static bool time_copies(void *context, int count, double *seconds)
{
    const struct timed_copy *timed = context;
    const double start = host_seconds();
    for (int i = 0; i < count; i++)
        if (!device_copy_now(timed->device, timed->copy))
            return false;
    *seconds = host_seconds() - start;
    return true;
}

/* A prime, so that a copy to the wrong page shows. */
enum { PATTERN_LENGTH = 251 };

static bool check_round_trip(struct device *device, struct copy copy)
{
    unsigned char *bytes = copy.host;
    for (size_t i = 0; i < copy.bytes; i++)
        bytes[i] = (unsigned char)(1 + i % PATTERN_LENGTH);
    copy.to_device = true;
    if (!device_copy_now(device, copy))
        return false;
    memset(bytes, 0, copy.bytes);
    copy.to_device = false;
    if (!device_copy_now(device, copy))
        return false;
    for (size_t i = 0; i < copy.bytes; i++)
        if (bytes[i] != 1 + i % PATTERN_LENGTH)
            return device_wrong(device, "byte %zu changed on its way to the device and back", i);
    return true;
}

bool measure_copy(const struct bench *bench, const struct task *task, struct bench_result *result)
{
    struct device *device = bench->device;
    struct copy copy = {.bytes = (size_t)result->bytes, .to_device = task->variant & COPY_TO_DEVICE};
    set_work(result, result->bytes, "byte");
    return require_room(bench, result->bytes, result->bytes) &&
           device_array(device, copy.bytes, &copy.array) &&
           (task->variant & COPY_PINNED ? device_pinned_memory(device, copy.bytes, &copy.host)
                                        : device_pageable_memory(device, copy.bytes, &copy.host)) &&
           check_round_trip(device, copy) &&
           time_hot(bench, time_copies, &(struct timed_copy){device, copy}, result);
}

/* Each stream copies in its part of the input, runs the kernel on it, and copies out its part of the output.
 * It has arrays of its own, since OpenCL lets only one queue at a time change a buffer. */
struct pipeline {
    struct device *device;
    int streams;
    struct {
        struct copy in, out;
        struct launch launch;
    } parts[BENCH_STREAM_LIMIT];
};

enum { OUTPUT, INPUT }; /* the pipeline kernel's arrays, which have one shape */

static bool run_pipeline(const struct pipeline *pipeline)
{
    struct device *device = pipeline->device;
    for (int stream = 0; stream < pipeline->streams; stream++)
        if (!device->backend->copy(device, &pipeline->parts[stream].in, stream) ||
            !device->backend->launch(device, &pipeline->parts[stream].launch, stream) ||
            !device->backend->copy(device, &pipeline->parts[stream].out, stream))
            return false;
    return device->backend->wait(device);
}

static bool time_pipeline(void *pipeline, int count, double *seconds)
{
    const double start = host_seconds();
    for (int i = 0; i < count; i++)
        if (!run_pipeline(pipeline))
            return false;
    *seconds = host_seconds() - start;
    return true;
}

static bool divide(struct pipeline *pipeline, const struct bench_workload *workload, struct bench_sizes sizes,
                   void *const *host)
{
    sizes.n /= pipeline->streams;
    const size_t bytes = bench_array_bytes(workload, &workload->arrays[INPUT], sizes);
    for (int stream = 0; stream < pipeline->streams; stream++) {
        struct launch launch = launch_for(pipeline->device, workload, sizes);
        if (!device_array(pipeline->device, bytes, &launch.arrays[INPUT]) ||
            !device_array(pipeline->device, bytes, &launch.arrays[OUTPUT]))
            return false;
        const size_t offset = bytes * (size_t)stream;
        pipeline->parts[stream].launch = launch;
        pipeline->parts[stream].in =
            (struct copy){launch.arrays[INPUT], (char *)host[INPUT] + offset, bytes, true};
        pipeline->parts[stream].out =
            (struct copy){launch.arrays[OUTPUT], (char *)host[OUTPUT] + offset, bytes, false};
    }
    return true;
}

bool measure_pipeline(const struct bench *bench, const struct task *task, struct bench_result *result)
{
    const struct bench_workload *workload = task->workload;
    const struct bench_array *output = &workload->arrays[OUTPUT];
    struct device *device = bench->device;
    if (!fit_workload(bench, workload, &result->sizes))
        return false;
    result->sizes.n -= result->sizes.n % BENCH_STREAM_LIMIT;
    result->bytes = workload_bytes(workload, result->sizes);
    const size_t bytes = bench_array_bytes(workload, output, result->sizes);
    const size_t length = bench_array_length(workload, output, result->sizes);
    struct pipeline pipeline = {device, .streams = result->streams};
    void *host[BENCH_ARRAY_LIMIT] = {0}, *twin[BENCH_ARRAY_LIMIT] = {0};
    if (!device_pinned_memory(device, bytes, &host[INPUT]) ||
        !device_pinned_memory(device, bytes, &host[OUTPUT]) ||
        !device_pageable_memory(device, bytes, &twin[OUTPUT]) ||
        !divide(&pipeline, workload, result->sizes, host))
        return false;
    bench_fill(workload, result->sizes, host);
    twin[INPUT] = host[INPUT];
    bench_run_twin(workload->kernel, twin, result->sizes);
    return run_pipeline(&pipeline) &&
           check_output(device, output->element, host[OUTPUT], length, twin[OUTPUT], length) &&
           time_hot(bench, time_pipeline, &pipeline, result);
}
