/* What the files of the CUDA back end share. */
#ifndef OFFGAUGE_BENCH_CUDA_STATE_H
#define OFFGAUGE_BENCH_CUDA_STATE_H

#include "../device.h"

#include <cuda_runtime_api.h>

struct cuda_state {
    cudaStream_t streams[BENCH_STREAM_LIMIT];
    cudaEvent_t start, stop;
    int capability;     /* the major number: 8 for sm_86 */
    void *clock_counts; /* on the device */
    struct blas *blas;  /* loaded when it is first needed */
};

/* True for cudaSuccess; otherwise fails the device. */
bool cuda_check(struct device *device, cudaError_t status, const char *call);
#define CUDA(device, function, ...) cuda_check(device, function(__VA_ARGS__), #function)

/* Round work on stream 0. */
bool cuda_timer_start(struct device *device);
bool cuda_timer_stop(struct device *device, double *seconds);

void cuda_survey(struct survey *survey);

bool cuda_time_products(struct device *device, const struct product *product, int count, double *seconds);
/* Accepts NULL. */
void cuda_blas_close(struct blas *blas);

#endif
