/* A stand-in for a back end, to test what they all share. It runs the C twins, and says that each launch
 * took 2 ms. MOCK_FAULT=KIND:FUNCTION makes one kernel go wrong, where KIND is wrong, idle, error, crash
 * or hang. */
#include "validate/bench/device.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A launch runs only if its output is then read, which keeps full sizes quick. */
static struct launch pending;
static bool is_pending;

static bool has_fault(const char *kind, enum bench_kernel kernel)
{
    char fault[BENCH_NAME_SIZE];
    const char *wanted = getenv("MOCK_FAULT");
    snprintf(fault, sizeof fault, "%s:%s", kind, bench_kernel_functions[kernel]);
    return wanted && strcmp(wanted, fault) == 0;
}

static void survey_mock(struct survey *survey)
{
    struct bench_device *facts = &survey->devices[survey->count++];
    *facts = bench_device_unknown();
    snprintf(facts->type, sizeof facts->type, "gpu");
    snprintf(facts->name, sizeof facts->name, "Mock \"GPU\" \xb5");
    facts->compute_units = 132;
    facts->memory_bytes = 0x1p30 * 80;
}

static bool open_mock(struct device *device, int ordinal)
{
    (void)ordinal;
    device->features = FEATURE_FP64 | FEATURE_ATOMIC64 | FEATURE_FLOAT_ATOMICS;
    device->free_bytes = device->largest_array_bytes = device->facts.memory_bytes;
    device->ready_seconds = host_seconds();
    return true;
}

static void close_mock(struct device *device)
{
    (void)device;
}

static bool allocate(struct device *device, size_t bytes, struct holding *holding)
{
    holding->array = malloc(bytes);
    holding->host = holding->pinned ? holding->array : NULL;
    return holding->array || device_fail(device, "out of memory");
}

static bool release(struct device *device, const struct holding *holding)
{
    (void)device;
    is_pending = false;
    free(holding->array);
    return true;
}

static bool copy_now(struct device *device, const struct copy *copy, int stream)
{
    (void)device, (void)stream;
    if (copy->to_device) {
        memcpy(copy->array, copy->host, copy->bytes);
        return true;
    }
    if (is_pending && !has_fault("idle", pending.kernel))
        bench_run_twin(pending.kernel, pending.arrays, pending.sizes);
    if (is_pending && has_fault("wrong", pending.kernel))
        ((float *)copy->array)[copy->bytes / sizeof(float) - 1] *= 1.01f;
    is_pending = false;
    memcpy(copy->host, copy->array, copy->bytes);
    return true;
}

static bool queue_launch(struct device *device, const struct launch *launch, int stream)
{
    (void)stream;
    if (has_fault("crash", launch->kernel))
        raise(SIGKILL);
    while (has_fault("hang", launch->kernel))
        pause();
    pending = *launch;
    is_pending = true;
    return !has_fault("error", launch->kernel) || device_fail(device, "the mock refused it");
}

static bool wait_for_all(struct device *device)
{
    (void)device;
    return true;
}

static bool time_launches(struct device *device, const struct launch *launch, int count, double *seconds)
{
    (void)device, (void)launch;
    *seconds = count * 2e-3;
    return true;
}

const struct backend cuda_backend = {
    .survey = survey_mock,
    .open = open_mock,
    .close = close_mock,
    .allocate = allocate,
    .release = release,
    .copy = copy_now,
    .launch = queue_launch,
    .wait = wait_for_all,
    .time_launches = time_launches,
};
