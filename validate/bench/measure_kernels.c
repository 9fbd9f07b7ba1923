/* Times kernels, and the cost of launching them. */
#include "staging.h"

#include <math.h>

enum {
    STEP_LIMIT = 1 << 16,
    FLUSH_BYTES = 1 << 29, /* twice the largest cache of any target */
    QUICK_FLUSH_BYTES = 1 << 12,
    FLUSH_SHARE = 4, /* the flush takes up to this fraction of the memory, besides the kernel's arrays */
    VECTOR_BYTES = 16,
    BLOCKER_STEPS = 1 << 20, /* several milliseconds */
    QUICK_BLOCKER_STEPS = 64,
    BACKLOG = 200, /* the host queues these well within that time */
    QUICK_BACKLOG = 4,
};

static const double long_launch_seconds = 2e-3;

static bool grow(struct staged *staged)
{
    double seconds = 0;
    if (!time_staged(staged, 1, &seconds)) /* the first launch may compile or load it */
        return false;
    for (;; staged->launch.sizes.m *= 2) {
        if (!time_staged(staged, 1, &seconds))
            return false;
        if (seconds >= long_launch_seconds || staged->launch.sizes.m >= STEP_LIMIT)
            return true;
    }
}

/* Launches that are timed behind another, which also hides the host's delay in queueing them. */
struct behind {
    struct staged *staged;
    struct launch ahead;
    int launches;
};

static bool time_behind(void *context, int count, double *seconds)
{
    const struct behind *behind = context;
    struct device *device = behind->staged->device;
    *seconds = 0;
    for (int i = 0; i < count; i++) {
        double one = 0;
        if (!device->backend->launch(device, &behind->ahead, 0) ||
            !time_staged(behind->staged, behind->launches, &one))
            return false;
        *seconds += one;
    }
    return true;
}

/* The flush reads, so that it leaves no dirty lines for the timed kernel to write back. */
static bool prepare_flush(const struct bench *bench, struct launch *flush)
{
    struct device *device = bench->device;
    const struct bench_workload *reading = bench_workload_named("read_bandwidth");
    int bytes = bench->quick ? QUICK_FLUSH_BYTES : FLUSH_BYTES;
    while (bytes > QUICK_FLUSH_BYTES &&
           bytes > fmin(bench->memory_bytes / FLUSH_SHARE, device->largest_array_bytes))
        bytes /= 2;
    const struct bench_sizes sizes = {bytes / VECTOR_BYTES, 1, bytes / VECTOR_BYTES};
    struct launch writing = launch_for(device, bench_workload_named("write_bandwidth"), sizes);
    *flush = launch_for(device, reading, sizes);
    if (!device_array(device, bench_array_bytes(reading, &reading->arrays[0], sizes), &flush->arrays[0]) ||
        !device_array(device, (size_t)bytes, &flush->arrays[1]))
        return false;
    writing.arrays[0] = flush->arrays[1];
    return device->backend->launch(device, &writing, 0);
}

bool measure_workload(const struct bench *bench, const struct task *task, struct bench_result *result)
{
    const struct bench_workload *workload = task->workload;
    struct staged staged;
    if (!fit_workload(bench, workload, &result->sizes) ||
        !stage(bench->device, workload, result->sizes, &staged) ||
        (workload->grows && !bench->quick && !grow(&staged)))
        return false;
    result->sizes = staged.launch.sizes;
    if (!workload->last_table)
        result->bytes = workload_bytes(workload, result->sizes);
    if (workload->unit)
        set_work(result, workload->work_per_step * result->sizes.n * fmax(result->sizes.m, 1),
                 workload->unit);
    if (!check_against_twin(&staged) || !time_hot(bench, time_staged, &staged, result))
        return false;
    struct behind cold = {&staged, .launches = 1};
    return workload->kind != BENCH_KERNEL ||
           (prepare_flush(bench, &cold.ahead) && time_singly(bench, time_behind, &cold, &result->cold));
}

static bool time_on_host(const struct staged *staged, int count, bool wait_for_each, double *seconds)
{
    struct device *device = staged->device;
    const double start = host_seconds();
    for (int i = 1; i <= count; i++)
        if (!device->backend->launch(device, &staged->launch, 0) ||
            ((wait_for_each || i == count) && !device->backend->wait(device)))
            return false;
    *seconds = host_seconds() - start;
    return true;
}

static bool time_queued(void *staged, int count, double *seconds)
{
    return time_on_host(staged, count, false, seconds);
}

static bool time_synced(void *staged, int count, double *seconds)
{
    return time_on_host(staged, count, true, seconds);
}

static bool measure_backlog(const struct bench *bench, struct staged *idle, struct bench_result *result)
{
    const struct bench_sizes sizes = {1, bench->quick ? QUICK_BLOCKER_STEPS : BLOCKER_STEPS, 0};
    struct staged blocker;
    if (!stage(bench->device, bench_workload_named("recurrence"), sizes, &blocker))
        return false;
    struct behind backlog = {idle, blocker.launch, bench->quick ? QUICK_BACKLOG : BACKLOG};
    if (!time_singly(bench, time_behind, &backlog, &result->hot))
        return false;
    result->hot.seconds /= backlog.launches;
    result->hot.fastest_seconds /= backlog.launches;
    return true;
}

bool measure_launches(const struct bench *bench, const struct task *task, struct bench_result *result)
{
    struct staged idle;
    result->sizes.n = 1;
    set_work(result, 1, "launch");
    if (!stage(bench->device, task->workload, result->sizes, &idle) || !check_against_twin(&idle))
        return false;
    if (task->variant == STYLE_BACKLOG)
        return measure_backlog(bench, &idle, result);
    return time_hot(bench, task->variant == STYLE_SYNCED ? time_synced : time_queued, &idle, result);
}
