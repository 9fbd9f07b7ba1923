/* The measurements of a run, which every back end shares. */
#ifndef OFFGAUGE_BENCH_MEASURE_H
#define OFFGAUGE_BENCH_MEASURE_H

#include "device.h"
#include "sampling.h"

struct bench {
    struct device *device;
    bool quick;
    double memory_bytes; /* that one measurement may use */
};

struct task {
    /* `result` comes with what the plan knows. On false, the device says why. */
    bool (*measure)(const struct bench *bench, const struct task *task, struct bench_result *result);
    const struct bench_workload *workload;
    int variant; /* one of the enums below, or a precision */
    struct bench_result result;
};

enum launch_style { STYLE_QUEUED, STYLE_BACKLOG, STYLE_SYNCED };
enum copy_flags { COPY_PINNED = 1, COPY_TO_DEVICE = 2 };

bool measure_workload(const struct bench *bench, const struct task *task, struct bench_result *result);
bool measure_launches(const struct bench *bench, const struct task *task, struct bench_result *result);
bool measure_copy(const struct bench *bench, const struct task *task, struct bench_result *result);
bool measure_pipeline(const struct bench *bench, const struct task *task, struct bench_result *result);
bool measure_product(const struct bench *bench, const struct task *task, struct bench_result *result);

/* The task's result, with its status. It leaves nothing allocated unless it failed. */
struct bench_result task_perform(const struct bench *bench, const struct task *task);

/* Fills result->hot, and the clock where it can be measured. */
bool time_hot(const struct bench *bench, timed_work *work, void *context, struct bench_result *result);
/* Takes each sample from one run, with no warm-up but the first. */
bool time_singly(const struct bench *bench, timed_work *work, void *context, struct bench_timing *timing);

/* Skips the measurement if these are more than it may use. */
bool require_room(const struct bench *bench, double total_bytes, double largest_bytes);

void set_work(struct bench_result *result, double work, const char *unit);

#endif
