/* Sizes a workload for a device, puts its data there, and checks what it computes. */
#ifndef OFFGAUGE_BENCH_STAGING_H
#define OFFGAUGE_BENCH_STAGING_H

#include "measure.h"

struct staged {
    struct device *device;
    const struct bench_workload *workload;
    struct launch launch;
    void *host[BENCH_ARRAY_LIMIT];
};

double workload_bytes(const struct bench_workload *workload, struct bench_sizes sizes);

/* Halves sizes until the arrays fit. Skips a workload that needs what the device lacks, and one
 * of a sweep that does not fit as it is. */
bool fit_workload(const struct bench *bench, const struct bench_workload *workload,
                  struct bench_sizes *sizes);

/* All of a launch but its arrays. */
struct launch launch_for(const struct device *device, const struct bench_workload *workload,
                         struct bench_sizes sizes);

/* Allocates the arrays on both sides, fills them and copies them over. */
bool stage(struct device *device, const struct bench_workload *workload, struct bench_sizes sizes,
           struct staged *staged);

/* Launches it once from its first contents, and compares every output with the C twin's. This uses up the
 * host's copies. */
bool check_against_twin(const struct staged *staged);

/* Compares `length` elements with expected ones that repeat after `period`. */
bool check_output(struct device *device, enum bench_element element, const void *got, size_t length,
                  const void *expected, size_t period);

/* A timed_work, on a struct staged. */
bool time_staged(void *staged, int count, double *seconds);

#endif
