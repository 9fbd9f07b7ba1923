#include "measure.h"

#include <stdio.h>

static bool time_with(const struct bench *bench, const struct sampling *sampling, timed_work *work,
                      void *context, struct bench_timing *timing)
{
    if (!sample(bench->quick ? &quick_sampling : sampling, work, context, timing))
        return false;
    return timing->seconds > 0 || device_fail(bench->device, "the device's clock gave no time for it");
}

bool time_hot(const struct bench *bench, timed_work *work, void *context, struct bench_result *result)
{
    const struct backend *backend = bench->device->backend;
    return time_with(bench, &hot_sampling, work, context, &result->hot) &&
           (!backend->measure_clock || backend->measure_clock(bench->device, &result->clock_hertz));
}

bool time_singly(const struct bench *bench, timed_work *work, void *context, struct bench_timing *timing)
{
    return time_with(bench, &single_sampling, work, context, timing);
}

bool require_room(const struct bench *bench, double total_bytes, double largest_bytes)
{
    if (total_bytes > bench->memory_bytes)
        return device_skip(bench->device, "it needs %.0f bytes, and may use %.0f", total_bytes,
                           bench->memory_bytes);
    if (largest_bytes > bench->device->largest_array_bytes)
        return device_skip(bench->device, "it needs an array of %.0f bytes, and the device allows %.0f",
                           largest_bytes, bench->device->largest_array_bytes);
    return true;
}

void set_work(struct bench_result *result, double work, const char *unit)
{
    result->work = work;
    snprintf(result->unit, sizeof result->unit, "%s", unit);
}

struct bench_result task_perform(const struct bench *bench, const struct task *task)
{
    struct device *device = bench->device;
    struct bench_result result = task->result;
    result.status = task->measure(bench, task, &result) ? BENCH_OK : device->outcome;
    if (result.status != BENCH_FAILED && !device_release(device))
        result.status = BENCH_FAILED;
    if (result.status != BENCH_OK) {
        result.hot = result.cold = task->result.hot;
        snprintf(result.note, sizeof result.note, "%s", device->reason);
    }
    return result;
}
