/* Finds CUDA devices and their limits. */
#include "state.h"

#include <stdio.h>
#include <string.h>

enum { VERSION_MAJOR = 1000, VERSION_MINOR = 10 };

#define LIMIT(member, attribute, scale) {offsetof(struct bench_device, member), attribute, scale}

/* Attributes, since the members of cudaDeviceProp change from release to release. */
static const struct {
    size_t offset;
    enum cudaDeviceAttr attribute;
    double scale;
} limits[] = {
    LIMIT(compute_units, cudaDevAttrMultiProcessorCount, 1),
    LIMIT(warp_width, cudaDevAttrWarpSize, 1),
    LIMIT(max_threads_per_unit, cudaDevAttrMaxThreadsPerMultiProcessor, 1),
    LIMIT(max_blocks_per_unit, cudaDevAttrMaxBlocksPerMultiprocessor, 1),
    LIMIT(max_threads_per_block, cudaDevAttrMaxThreadsPerBlock, 1),
    LIMIT(registers_per_unit, cudaDevAttrMaxRegistersPerMultiprocessor, 1),
    LIMIT(shared_bytes_per_unit, cudaDevAttrMaxSharedMemoryPerMultiprocessor, 1),
    LIMIT(shared_bytes_per_block, cudaDevAttrMaxSharedMemoryPerBlock, 1),
    LIMIT(l2_bytes, cudaDevAttrL2CacheSize, 1),
    LIMIT(memory_bus_bits, cudaDevAttrGlobalMemoryBusWidth, 1),
    LIMIT(clock_hertz, cudaDevAttrClockRate, 1e3),
    LIMIT(memory_clock_hertz, cudaDevAttrMemoryClockRate, 1e3),
    LIMIT(copy_engines, cudaDevAttrAsyncEngineCount, 1),
    LIMIT(integrated, cudaDevAttrIntegrated, 1),
    LIMIT(concurrent_kernels, cudaDevAttrConcurrentKernels, 1),
};

static void name_version(char *text, int version)
{
    snprintf(text, BENCH_NAME_SIZE, "CUDA %d.%d", version / VERSION_MAJOR,
             version % VERSION_MAJOR / VERSION_MINOR);
}

/* The runtime knows only which CUDA release the driver supports; Linux knows the driver's own. */
static void add_driver_release(char *driver)
{
    char release[BENCH_NAME_SIZE / 2];
    FILE *file = fopen("/sys/module/nvidia/version", "r");
    if (!file)
        return;
    if (fgets(release, sizeof release, file)) {
        const size_t used = strlen(driver);
        snprintf(driver + used, BENCH_NAME_SIZE - used, ", %.*s", (int)strcspn(release, "\n"), release);
    }
    fclose(file);
}

/* A limit that cannot be read stays unknown. */
static cudaError_t describe(int ordinal, int driver_version, struct bench_device *facts)
{
    struct cudaDeviceProp properties;
    const cudaError_t status = cudaGetDeviceProperties(&properties, ordinal);
    if (status != cudaSuccess)
        return status;
    *facts = bench_device_unknown();
    snprintf(facts->type, sizeof facts->type, "gpu");
    snprintf(facts->vendor, sizeof facts->vendor, "NVIDIA");
    snprintf(facts->name, sizeof facts->name, "%.*s", BENCH_NAME_SIZE - 1, properties.name);
    snprintf(facts->architecture, sizeof facts->architecture, "sm_%d%d", properties.major, properties.minor);
    name_version(facts->runtime, CUDART_VERSION);
    name_version(facts->driver, driver_version);
    add_driver_release(facts->driver);
    facts->memory_bytes = (double)properties.totalGlobalMem;
    facts->compute_units = properties.multiProcessorCount;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        int value = 0;
        if (cudaDeviceGetAttribute(&value, limits[i].attribute, ordinal) == cudaSuccess) {
            const double figure = value * limits[i].scale;
            memcpy((char *)facts + limits[i].offset, &figure, sizeof figure);
        }
    }
    return cudaSuccess;
}

static void explain(cudaError_t status, int driver_version, struct survey *survey)
{
    char driver[BENCH_NAME_SIZE], runtime[BENCH_NAME_SIZE];
    name_version(driver, driver_version);
    name_version(runtime, CUDART_VERSION);
    if (status == cudaErrorStubLibrary || (status == cudaErrorInsufficientDriver && driver_version == 0)) {
        snprintf(survey->reason, sizeof survey->reason, "there is no NVIDIA driver");
    } else if (status == cudaErrorNoDevice || status == cudaSuccess) {
        snprintf(survey->reason, sizeof survey->reason,
                 "the driver shows no device; is CUDA_VISIBLE_DEVICES set?");
    } else if (status == cudaErrorInsufficientDriver) {
        survey->broken = true;
        snprintf(survey->reason, sizeof survey->reason,
                 "the driver supports %s and this build needs %s; build with an older toolkit, as in cmake "
                 "-DCUDAToolkit_ROOT=/usr/local/cuda-12",
                 driver, runtime);
    } else {
        survey->broken = true;
        snprintf(survey->reason, sizeof survey->reason, "%s (%s); check that nvidia-smi works",
                 cudaGetErrorString(status), cudaGetErrorName(status));
    }
}

void cuda_survey(struct survey *survey)
{
    int count = 0, driver_version = 0;
    if (cudaDriverGetVersion(&driver_version) != cudaSuccess)
        driver_version = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    while (status == cudaSuccess && survey->count < count && survey->count < DEVICE_LIMIT) {
        status = describe(survey->count, driver_version, &survey->devices[survey->count]);
        survey->count += status == cudaSuccess;
    }
    if (survey->count == 0)
        explain(status, driver_version, survey);
}
