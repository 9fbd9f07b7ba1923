/* An open device, behind the few calls that CUDA and OpenCL must each provide. */
#ifndef OFFGAUGE_BENCH_DEVICE_H
#define OFFGAUGE_BENCH_DEVICE_H

#include "workload.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { DEVICE_LIMIT = 64, HOLDING_LIMIT = 32 };

struct launch {
    enum bench_kernel kernel;
    void *arrays[BENCH_ARRAY_LIMIT];
    struct bench_sizes sizes;
    unsigned blocks[3], block[3]; /* at least 1 each */
};

struct copy {
    void *array, *host;
    size_t bytes;
    bool to_device;
};

enum precision {
    PRECISION_FP64,
    PRECISION_FP32,
    PRECISION_TF32,
    PRECISION_FP16,
    PRECISION_FP16_FP32,
    PRECISION_BF16,
    PRECISION_COUNT
};

/* c = a b, of square matrices stored by columns. */
struct product {
    enum precision precision;
    int n;
    void *a, *b, *c;
};

/* Memory that is given back after each measurement. */
struct holding {
    void *array; /* the back end's handle, if it has one */
    void *host;
    bool pinned;
};

struct device {
    const struct backend *backend;
    struct bench_device facts;
    void *state; /* the back end's */
    unsigned features;
    double free_bytes, largest_array_bytes;
    double ready_seconds; /* host_seconds when it could first be used */
    struct holding holdings[HOLDING_LIMIT];
    int holding_count;
    enum bench_status outcome; /* after a call gave false: failed, skipped or wrong */
    char reason[BENCH_NOTE_SIZE];
};

struct survey {
    int count;
    struct bench_device devices[DEVICE_LIMIT];
    char reason[BENCH_NOTE_SIZE]; /* why there are none */
    bool broken;                  /* there is a driver, but it cannot be used */
};

/* Calls that give false have called device_fail or device_skip. Launches and copies only join a stream's
 * queue. What is timed runs on stream 0, after what is already queued there, and on the device's clock. */
struct backend {
    void (*survey)(struct survey *survey);
    /* Sets the members of the device from `state` to `ready_seconds`. Close it even if this fails. */
    bool (*open)(struct device *device, int ordinal);
    void (*close)(struct device *device);
    bool (*allocate)(struct device *device, size_t bytes, struct holding *holding);
    bool (*release)(struct device *device, const struct holding *holding);
    bool (*copy)(struct device *device, const struct copy *copy, int stream);
    bool (*launch)(struct device *device, const struct launch *launch, int stream);
    bool (*wait)(struct device *device); /* for every stream */
    bool (*time_launches)(struct device *device, const struct launch *launch, int count, double *seconds);
    /* Optional. */
    bool (*time_products)(struct device *device, const struct product *product, int count, double *seconds);
    bool (*measure_clock)(struct device *device, double *hertz);
};

extern const struct backend cuda_backend, opencl_backend;

/* These note why a measurement ends, and give false. */
bool device_fail(struct device *device, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool device_skip(struct device *device, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool device_wrong(struct device *device, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* All three last until device_release. */
bool device_array(struct device *device, size_t bytes, void **array);
bool device_pinned_memory(struct device *device, size_t bytes, void **host);
bool device_pageable_memory(struct device *device, size_t bytes, void **host);
/* Waits for the device first. If that fails, the memory may still be in use and is kept. */
bool device_release(struct device *device);

/* Copies, and waits. */
bool device_copy_now(struct device *device, struct copy copy);

double host_seconds(void);

#endif
