/* The CUDA back end. It is C, so that tests can link it to a stand-in for the runtime. */
#include "kernels.h"
#include "state.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE_ARGUMENTS = 3 };
enum { CYCLES, NANOSECONDS, CLOCK_COUNTS };

bool cuda_check(struct device *device, cudaError_t status, const char *call)
{
    if (status == cudaSuccess)
        return true;
    const bool unbuilt =
        status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion;
    return device_fail(device, "%s: %s (%s)%s%s", call, cudaGetErrorString(status), cudaGetErrorName(status),
                       unbuilt ? "; build with cmake -DOFFGAUGE_CUDA_ARCHITECTURES=" : "",
                       unbuilt ? device->facts.architecture : "");
}

static bool open_device(struct device *device, int ordinal)
{
    struct cuda_state *state = device->state = calloc(1, sizeof *state);
    size_t free_bytes = 0, total_bytes = 0;
    if (!state)
        return device_fail(device, "out of memory");
    if (!CUDA(device, cudaSetDevice, ordinal) ||
        !CUDA(device, cudaMalloc, &state->clock_counts, CLOCK_COUNTS * sizeof(unsigned long long)))
        return false;
    device->ready_seconds = host_seconds();
    for (int i = 0; i < BENCH_STREAM_LIMIT; i++)
        if (!CUDA(device, cudaStreamCreateWithFlags, &state->streams[i], cudaStreamNonBlocking))
            return false;
    /* The last call loads the kernels, so a build for another architecture fails here and only once. */
    struct cudaFuncAttributes attributes;
    if (!CUDA(device, cudaEventCreate, &state->start) || !CUDA(device, cudaEventCreate, &state->stop) ||
        !CUDA(device, cudaDeviceGetAttribute, &state->capability, cudaDevAttrComputeCapabilityMajor,
              ordinal) ||
        !CUDA(device, cudaMemGetInfo, &free_bytes, &total_bytes) ||
        !CUDA(device, cudaFuncGetAttributes, &attributes, cuda_clock_kernel()))
        return false;
    device->free_bytes = device->largest_array_bytes = (double)free_bytes;
    device->features = FEATURE_FP64 | FEATURE_FP16 | FEATURE_ATOMIC64 | FEATURE_FLOAT_ATOMICS;
    return true;
}

/* The reset frees all else that was made on the device. The results are safe by now, whatever it returns. */
static void close_device(struct device *device)
{
    struct cuda_state *state = device->state;
    if (state)
        cuda_blas_close(state->blas);
    CUDA(device, cudaDeviceReset, );
    free(state);
}

static bool allocate(struct device *device, size_t bytes, struct holding *holding)
{
    return holding->pinned ? CUDA(device, cudaMallocHost, &holding->host, bytes)
                           : CUDA(device, cudaMalloc, &holding->array, bytes);
}

static bool release(struct device *device, const struct holding *holding)
{
    return holding->pinned ? CUDA(device, cudaFreeHost, holding->host)
                           : CUDA(device, cudaFree, holding->array);
}

static bool queue_copy(struct device *device, const struct copy *copy, int stream)
{
    const struct cuda_state *state = device->state;
    if (copy->to_device)
        return CUDA(device, cudaMemcpyAsync, copy->array, copy->host, copy->bytes, cudaMemcpyHostToDevice,
                    state->streams[stream]);
    return CUDA(device, cudaMemcpyAsync, copy->host, copy->array, copy->bytes, cudaMemcpyDeviceToHost,
                state->streams[stream]);
}

static dim3 dimensions(const unsigned *counts)
{
    return (dim3){counts[0], counts[1], counts[2]};
}

static bool queue_launch(struct device *device, const struct launch *launch, int stream)
{
    const struct cuda_state *state = device->state;
    struct launch values = *launch;
    void *arguments[BENCH_ARRAY_LIMIT + SIZE_ARGUMENTS];
    int count = 0;
    for (; count < bench_kernel_arrays[launch->kernel]; count++)
        arguments[count] = &values.arrays[count];
    arguments[count++] = &values.sizes.n;
    arguments[count++] = &values.sizes.m;
    arguments[count] = &values.sizes.table;
    return CUDA(device, cudaLaunchKernel, cuda_kernel(launch->kernel), dimensions(launch->blocks),
                dimensions(launch->block), arguments, 0, state->streams[stream]);
}

static bool wait_for_all(struct device *device)
{
    return CUDA(device, cudaDeviceSynchronize, );
}

bool cuda_timer_start(struct device *device)
{
    const struct cuda_state *state = device->state;
    return CUDA(device, cudaEventRecord, state->start, state->streams[0]);
}

bool cuda_timer_stop(struct device *device, double *seconds)
{
    const struct cuda_state *state = device->state;
    float milliseconds = 0;
    if (!CUDA(device, cudaEventRecord, state->stop, state->streams[0]) ||
        !CUDA(device, cudaEventSynchronize, state->stop) ||
        !CUDA(device, cudaEventElapsedTime, &milliseconds, state->start, state->stop))
        return false;
    *seconds = milliseconds * 1e-3;
    return true;
}

static bool time_launches(struct device *device, const struct launch *launch, int count, double *seconds)
{
    if (!cuda_timer_start(device))
        return false;
    for (int i = 0; i < count; i++)
        if (!queue_launch(device, launch, 0))
            return false;
    return cuda_timer_stop(device, seconds);
}

static bool measure_clock(struct device *device, double *hertz)
{
    struct cuda_state *state = device->state;
    const dim3 one = {1, 1, 1};
    void *arguments[] = {&state->clock_counts};
    unsigned long long counts[CLOCK_COUNTS] = {0};
    if (!CUDA(device, cudaLaunchKernel, cuda_clock_kernel(), one, one, arguments, 0, state->streams[0]) ||
        !device_copy_now(device, (struct copy){state->clock_counts, counts, sizeof counts, false}))
        return false;
    *hertz = counts[NANOSECONDS] ? 1e9 * (double)counts[CYCLES] / (double)counts[NANOSECONDS] : NAN;
    return true;
}

const struct backend cuda_backend = {
    .survey = cuda_survey,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .copy = queue_copy,
    .launch = queue_launch,
    .wait = wait_for_all,
    .time_launches = time_launches,
    .time_products = cuda_time_products,
    .measure_clock = measure_clock,
};
