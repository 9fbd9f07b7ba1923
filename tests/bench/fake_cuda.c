/* A stand-in for the CUDA runtime, compiled against the toolkit's own declarations. It holds callers to what
 * those document: work waits in its stream until something synchronises, pointers must be of the right side,
 * and launches must be within the limits. Kernels run as their C twins, and take 10 us by its clock.
 *
 * FAKE_CUDA names a state of the machine: no-device, old-driver, mismatch, no-image or turing. */
#include "validate/bench/cuda/kernels.h"
#include "validate/bench/device.h"

#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

enum { QUEUE_LIMIT = 256, ALLOCATION_LIMIT = 64, CLOCK_KERNEL = KERNEL_COUNT };

struct CUstream_st {
    char unused;
};

struct CUevent_st {
    bool complete;
    double milliseconds;
};

static struct step {
    cudaEvent_t event; /* to record; else a copy if there are bytes; else a launch */
    void *to;
    const void *from;
    size_t bytes;
    struct launch launch;
} queue[QUEUE_LIMIT];

static struct allocation {
    void *start;
    size_t bytes;
} allocations[ALLOCATION_LIMIT];

static const char kernel_symbols[CLOCK_KERNEL + 1];
static int queued;
static double now_milliseconds;

static bool machine_is(const char *state)
{
    const char *wanted = getenv("FAKE_CUDA");
    return wanted && strcmp(wanted, state) == 0;
}

const void *cuda_kernel(int kernel)
{
    return &kernel_symbols[kernel];
}

const void *cuda_clock_kernel(void)
{
    return &kernel_symbols[CLOCK_KERNEL];
}

const char *cudaGetErrorName(cudaError_t error)
{
    return error == cudaErrorNoKernelImageForDevice ? "cudaErrorNoKernelImageForDevice" : "cudaErrorOther";
}

const char *cudaGetErrorString(cudaError_t error)
{
    return error == cudaErrorSystemDriverMismatch ? "driver mismatch" : "the stand-in refused it";
}

cudaError_t cudaDriverGetVersion(int *driverVersion)
{
    *driverVersion = machine_is("old-driver") ? 10020 : CUDART_VERSION;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int *count)
{
    if (machine_is("old-driver"))
        return cudaErrorInsufficientDriver;
    if (machine_is("no-device") || machine_is("mismatch"))
        return machine_is("mismatch") ? cudaErrorSystemDriverMismatch : cudaErrorNoDevice;
    *count = 2;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device)
{
    *prop =
        (struct cudaDeviceProp){"Fake 0", .totalGlobalMem = 1 << 30, .multiProcessorCount = 2,
                                .major = machine_is("turing") ? 7 : 9, .minor = machine_is("turing") ? 5 : 0};
    prop->name[strlen("Fake ")] = (char)('0' + device);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device)
{
    (void)device;
    *value = attr == cudaDevAttrComputeCapabilityMajor        ? (machine_is("turing") ? 7 : 9)
             : attr == cudaDevAttrClockRate                   ? 1980000
             : attr == cudaDevAttrMemoryClockRate             ? 2619000
             : attr == cudaDevAttrMaxThreadsPerMultiProcessor ? 2048
                                                              : 0;
    return *value ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaSetDevice(int device)
{
    return device < 2 ? cudaSuccess : cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceReset(void)
{
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total)
{
    *free = *total = 1 << 30;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func)
{
    (void)attr, (void)func;
    return machine_is("no-image") ? cudaErrorNoKernelImageForDevice : cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned int flags)
{
    static struct CUstream_st stream;
    *pStream = &stream;
    return flags <= cudaStreamNonBlocking ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return (*event = calloc(1, sizeof **event)) ? cudaSuccess : cudaErrorMemoryAllocation;
}

/* With NULL and no bytes, an unused entry. */
static struct allocation *allocation_at(const void *start, size_t bytes)
{
    for (struct allocation *entry = allocations; entry < allocations + ALLOCATION_LIMIT; entry++)
        if (entry->start == start && entry->bytes >= bytes)
            return entry;
    return NULL;
}

cudaError_t cudaMalloc(void **devPtr, size_t size)
{
    struct allocation *entry = allocation_at(NULL, 0);
    if (!entry || !(*devPtr = malloc(size)))
        return cudaErrorMemoryAllocation;
    *entry = (struct allocation){memset(*devPtr, 0xff, size), size};
    return cudaSuccess;
}

cudaError_t cudaFree(void *devPtr)
{
    struct allocation *entry = allocation_at(devPtr, 1);
    if (!entry || queued)
        return cudaErrorInvalidValue;
    free(devPtr);
    *entry = (struct allocation){0};
    return cudaSuccess;
}

cudaError_t cudaMallocHost(void **ptr, size_t size)
{
    return (*ptr = malloc(size)) ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaFreeHost(void *ptr)
{
    if (allocation_at(ptr, 1))
        return cudaErrorInvalidValue;
    free(ptr);
    return cudaSuccess;
}

static void perform(const struct step *step)
{
    static const unsigned long long cycles_and_nanoseconds[] = {1500000, 1000000};
    if (step->event) {
        now_milliseconds += 1e-6; /* so that cuBLAS's stand-in, which bypasses the queue, takes some time */
        *step->event = (struct CUevent_st){true, now_milliseconds};
    } else if (step->bytes) {
        memcpy(step->to, step->from, step->bytes);
    } else if ((int)step->launch.kernel == CLOCK_KERNEL) {
        memcpy(step->launch.arrays[0], cycles_and_nanoseconds, sizeof cycles_and_nanoseconds);
    } else {
        bench_run_twin(step->launch.kernel, step->launch.arrays, step->launch.sizes);
        now_milliseconds += 0.01;
    }
}

cudaError_t cudaDeviceSynchronize(void)
{
    for (int i = 0; i < queued; i++)
        perform(&queue[i]);
    queued = 0;
    return cudaSuccess;
}

static cudaError_t enqueue(struct step step, cudaStream_t stream)
{
    if (queued == QUEUE_LIMIT)
        cudaDeviceSynchronize();
    queue[queued++] = step;
    return stream ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    const bool to_device = kind == cudaMemcpyHostToDevice;
    if (!allocation_at(to_device ? dst : src, count) || allocation_at(to_device ? src : dst, 1))
        return cudaErrorInvalidValue;
    return enqueue((struct step){.to = dst, .from = src, .bytes = count}, stream);
}

static bool within_limits(dim3 grid, dim3 block)
{
    const unsigned threads = block.x * block.y * block.z;
    return threads >= 1 && threads <= 1024 && block.z <= 64 && grid.x && grid.y && grid.z &&
           grid.y <= 65535 && grid.z <= 65535;
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args, size_t sharedMem,
                             cudaStream_t stream)
{
    const int kernel = (int)((const char *)func - kernel_symbols);
    const int arrays = kernel == CLOCK_KERNEL ? 1 : bench_kernel_arrays[kernel];
    struct launch launch = {.kernel = (enum bench_kernel)kernel};
    for (int i = 0; i < arrays; i++)
        if (!allocation_at(launch.arrays[i] = *(void **)args[i], 1))
            return cudaErrorIllegalAddress;
    if (kernel != CLOCK_KERNEL)
        launch.sizes =
            (struct bench_sizes){*(int *)args[arrays], *(int *)args[arrays + 1], *(int *)args[arrays + 2]};
    if (!within_limits(gridDim, blockDim) || sharedMem || gridDim.x * blockDim.x < (unsigned)launch.sizes.n)
        return cudaErrorInvalidConfiguration;
    return enqueue((struct step){.launch = launch}, stream);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    event->complete = false;
    return enqueue((struct step){.event = event}, stream);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    return event->complete ? cudaSuccess : cudaDeviceSynchronize();
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end)
{
    *ms = (float)(end->milliseconds - start->milliseconds);
    return start->complete && end->complete ? cudaSuccess : cudaErrorNotReady;
}
