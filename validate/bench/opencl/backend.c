/* The OpenCL 1.2 back end. A stream is an in-order queue. */
#include "../sources.h"
#include "survey.h"

#include <stdio.h>
#include <stdlib.h>

enum { SOURCE_LIMIT = 16, OPTIONS_SIZE = 256 };

struct opencl_state {
    cl_device_id id;
    cl_context context;
    cl_program program;
    cl_kernel kernels[KERNEL_COUNT]; /* made when first launched */
    cl_command_queue queues[BENCH_STREAM_LIMIT];
    int busy_queues; /* those below this may have work */
};

static bool check(struct device *device, cl_int status, const char *call)
{
    return status == CL_SUCCESS || device_fail(device, "%s gave OpenCL error %d", call, (int)status);
}

#define OPENCL(device, function, ...) check(device, function(__VA_ARGS__), #function)

static unsigned features_of(cl_device_id id)
{
    return (opencl_has_extension(id, "cl_khr_fp64") ? FEATURE_FP64 : 0) |
           (opencl_has_extension(id, "cl_khr_fp16") ? FEATURE_FP16 : 0) |
           (opencl_has_extension(id, "cl_khr_int64_base_atomics") ? FEATURE_ATOMIC64 : 0);
}

static bool fail_build(struct device *device, cl_int status)
{
    const struct opencl_state *state = device->state;
    size_t size = 0;
    char *log = NULL;
    if (clGetProgramBuildInfo(state->program, state->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) ==
            CL_SUCCESS &&
        (log = calloc(size + 1, 1)) &&
        clGetProgramBuildInfo(state->program, state->id, CL_PROGRAM_BUILD_LOG, size, log, NULL) == CL_SUCCESS)
        fprintf(stderr, "%s\n", log);
    free(log);
    return check(device, status, "compiling the kernels");
}

/* Division and square root are rounded as C rounds them, where the device can. */
static bool build(struct device *device)
{
    struct opencl_state *state = device->state;
    const char *texts[SOURCE_LIMIT];
    cl_uint count = 0;
    for (; count < SOURCE_LIMIT && bench_kernel_sources[count].text; count++)
        texts[count] = bench_kernel_sources[count].text;
    cl_device_fp_config rounding = 0;
    if (!OPENCL(device, clGetDeviceInfo, state->id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof rounding, &rounding,
                NULL))
        return false;
    char options[OPTIONS_SIZE];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -DHAS_FP64=%d -DHAS_FP16=%d -DHAS_ATOMIC64=%d%s",
             !!(device->features & FEATURE_FP64), !!(device->features & FEATURE_FP16),
             !!(device->features & FEATURE_ATOMIC64),
             rounding & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    cl_int status = CL_SUCCESS;
    state->program = clCreateProgramWithSource(state->context, count, texts, NULL, &status);
    if (!check(device, status, "clCreateProgramWithSource"))
        return false;
    status = clBuildProgram(state->program, 1, &state->id, options, NULL, NULL);
    return status == CL_SUCCESS || fail_build(device, status);
}

static bool open_device(struct device *device, int ordinal)
{
    struct opencl_state *state = device->state = calloc(1, sizeof *state);
    if (!state)
        return device_fail(device, "out of memory");
    if (!(state->id = opencl_device(ordinal)))
        return device_fail(device, "the device has gone");
    cl_int status = CL_SUCCESS;
    state->context = clCreateContext(NULL, 1, &state->id, NULL, NULL, &status);
    if (!check(device, status, "clCreateContext"))
        return false;
    device->ready_seconds = host_seconds();
    for (int i = 0; i < BENCH_STREAM_LIMIT; i++) {
        state->queues[i] =
            clCreateCommandQueue(state->context, state->id, CL_QUEUE_PROFILING_ENABLE, &status);
        if (!check(device, status, "clCreateCommandQueue"))
            return false;
    }
    device->features = features_of(state->id);
    device->free_bytes = device->facts.memory_bytes;
    device->largest_array_bytes = opencl_figure(state->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    return build(device);
}

static void close_device(struct device *device)
{
    struct opencl_state *state = device->state;
    if (!state)
        return;
    for (int i = 0; i < KERNEL_COUNT; i++)
        if (state->kernels[i])
            clReleaseKernel(state->kernels[i]);
    for (int i = 0; i < BENCH_STREAM_LIMIT; i++)
        if (state->queues[i])
            clReleaseCommandQueue(state->queues[i]);
    if (state->program)
        clReleaseProgram(state->program);
    if (state->context)
        clReleaseContext(state->context);
    free(state);
}

static cl_command_queue queue_for(struct device *device, int stream)
{
    struct opencl_state *state = device->state;
    state->busy_queues = stream < state->busy_queues ? state->busy_queues : stream + 1;
    return state->queues[stream];
}

/* Pinned memory is a buffer that the driver keeps on the host, mapped for as long as it lives. */
static bool allocate(struct device *device, size_t bytes, struct holding *holding)
{
    const struct opencl_state *state = device->state;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (holding->pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
    cl_int status = CL_SUCCESS;
    holding->array = clCreateBuffer(state->context, flags, bytes, NULL, &status);
    if (!check(device, status, "clCreateBuffer"))
        return false;
    if (holding->pinned)
        holding->host = clEnqueueMapBuffer(state->queues[0], holding->array, CL_TRUE,
                                           CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status);
    return check(device, status, "clEnqueueMapBuffer");
}

static bool release(struct device *device, const struct holding *holding)
{
    const struct opencl_state *state = device->state;
    if (holding->pinned && (!OPENCL(device, clEnqueueUnmapMemObject, state->queues[0], holding->array,
                                    holding->host, 0, NULL, NULL) ||
                            !OPENCL(device, clFinish, state->queues[0])))
        return false;
    return OPENCL(device, clReleaseMemObject, holding->array);
}

static bool queue_copy(struct device *device, const struct copy *copy, int stream)
{
    cl_command_queue queue = queue_for(device, stream);
    if (copy->to_device)
        return OPENCL(device, clEnqueueWriteBuffer, queue, copy->array, CL_FALSE, 0, copy->bytes, copy->host,
                      0, NULL, NULL);
    return OPENCL(device, clEnqueueReadBuffer, queue, copy->array, CL_FALSE, 0, copy->bytes, copy->host, 0,
                  NULL, NULL);
}

static bool set_arguments(struct device *device, const struct launch *launch)
{
    struct opencl_state *state = device->state;
    cl_kernel *kernel = &state->kernels[launch->kernel];
    cl_int status = CL_SUCCESS;
    if (!*kernel)
        *kernel = clCreateKernel(state->program, bench_kernel_functions[launch->kernel], &status);
    if (!check(device, status, "clCreateKernel"))
        return false;
    const cl_int sizes[] = {launch->sizes.n, launch->sizes.m, launch->sizes.table};
    const cl_uint arrays = (cl_uint)bench_kernel_arrays[launch->kernel];
    for (cl_uint i = 0; i < arrays; i++)
        if (!OPENCL(device, clSetKernelArg, *kernel, i, sizeof launch->arrays[i], &launch->arrays[i]))
            return false;
    for (cl_uint i = 0; i < COUNT_OF(sizes); i++)
        if (!OPENCL(device, clSetKernelArg, *kernel, arrays + i, sizeof sizes[i], &sizes[i]))
            return false;
    return true;
}

static bool enqueue(struct device *device, const struct launch *launch, int stream, cl_event *event)
{
    const struct opencl_state *state = device->state;
    size_t threads[COUNT_OF(launch->block)], block[COUNT_OF(launch->block)];
    for (size_t axis = 0; axis < COUNT_OF(block); axis++) {
        block[axis] = launch->block[axis];
        threads[axis] = block[axis] * launch->blocks[axis];
    }
    return OPENCL(device, clEnqueueNDRangeKernel, queue_for(device, stream), state->kernels[launch->kernel],
                  COUNT_OF(block), NULL, threads, block, 0, NULL, event);
}

static bool queue_launch(struct device *device, const struct launch *launch, int stream)
{
    return set_arguments(device, launch) && enqueue(device, launch, stream, NULL);
}

/* A queue may not start until it is flushed, so all are started before any is waited for. */
static bool wait_for_all(struct device *device)
{
    struct opencl_state *state = device->state;
    for (int i = 0; i < state->busy_queues; i++)
        if (!OPENCL(device, clFlush, state->queues[i]))
            return false;
    for (int i = 0; i < state->busy_queues; i++)
        if (!OPENCL(device, clFinish, state->queues[i]))
            return false;
    state->busy_queues = 0;
    return true;
}

static bool seconds_between(struct device *device, cl_event first, cl_event last, double *seconds)
{
    cl_ulong start = 0, end = 0;
    if (!wait_for_all(device) || !OPENCL(device, clWaitForEvents, 1, &last) ||
        !OPENCL(device, clGetEventProfilingInfo, first, CL_PROFILING_COMMAND_START, sizeof start, &start,
                NULL) ||
        !OPENCL(device, clGetEventProfilingInfo, last, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL))
        return false;
    *seconds = end > start ? (double)(end - start) * 1e-9 : 0;
    return true;
}

static bool time_launches(struct device *device, const struct launch *launch, int count, double *seconds)
{
    cl_event first = NULL, last = NULL;
    bool done = set_arguments(device, launch) && enqueue(device, launch, 0, &first);
    for (int i = 2; done && i <= count; i++)
        done = enqueue(device, launch, 0, i == count ? &last : NULL);
    done = done && seconds_between(device, first, last ? last : first, seconds);
    if (first)
        clReleaseEvent(first);
    if (last)
        clReleaseEvent(last);
    return done;
}

const struct backend opencl_backend = {
    .survey = opencl_survey,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .copy = queue_copy,
    .launch = queue_launch,
    .wait = wait_for_all,
    .time_launches = time_launches,
};
