/* Matrix products with cuBLAS. It is loaded on first use, so that all else works on a node without it. */
#include "state.h"

#ifndef CUBLAS_FOLDER

bool cuda_time_products(struct device *device, const struct product *product, int count, double *seconds)
{
    (void)product, (void)count, (void)seconds;
    return device_skip(device, "the CUDA toolkit that built this has no cuBLAS");
}

void cuda_blas_close(struct blas *blas)
{
    (void)blas;
}

#else

#include <cublas_v2.h>
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define QUOTED(text) #text
#define LIBRARY_NAME(major) "libcublas.so." QUOTED(major)

struct blas {
    cublasHandle_t handle;
    __typeof__(cublasDestroy_v2) *destroy;
    __typeof__(cublasGemmEx) *multiply;
};

static const struct {
    cudaDataType data;
    cublasComputeType_t compute;
} types[PRECISION_COUNT] = {
    [PRECISION_FP64] = {CUDA_R_64F, CUBLAS_COMPUTE_64F},
    [PRECISION_FP32] = {CUDA_R_32F, CUBLAS_COMPUTE_32F},
    [PRECISION_TF32] = {CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32},
    [PRECISION_FP16] = {CUDA_R_16F, CUBLAS_COMPUTE_16F},
    [PRECISION_FP16_FP32] = {CUDA_R_16F, CUBLAS_COMPUTE_32F},
    [PRECISION_BF16] = {CUDA_R_16BF, CUBLAS_COMPUTE_32F},
};

static bool check(struct device *device, cublasStatus_t status, const char *call)
{
    if (status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_ARCH_MISMATCH)
        return device_skip(device, "cuBLAS does not have this product on this device");
    return status == CUBLAS_STATUS_SUCCESS ||
           device_fail(device, "%s gave cuBLAS status %d", call, (int)status);
}

/* The library is never unloaded: it has exit handlers. */
static bool load(struct device *device, struct blas *blas)
{
    const struct cuda_state *state = device->state;
    void *library = dlopen(LIBRARY_NAME(CUBLAS_VER_MAJOR), RTLD_NOW);
    if (!library && !(library = dlopen(CUBLAS_FOLDER "/" LIBRARY_NAME(CUBLAS_VER_MAJOR), RTLD_NOW)))
        return device_skip(device, "%s; add cuBLAS's folder to LD_LIBRARY_PATH", dlerror());
    __typeof__(cublasCreate_v2) *create = dlsym(library, "cublasCreate_v2");
    __typeof__(cublasSetStream_v2) *set_stream = dlsym(library, "cublasSetStream_v2");
    blas->destroy = dlsym(library, "cublasDestroy_v2");
    blas->multiply = dlsym(library, "cublasGemmEx");
    if (!create || !set_stream || !blas->destroy || !blas->multiply)
        return device_fail(device, "%s lacks a function of cuBLAS", LIBRARY_NAME(CUBLAS_VER_MAJOR));
    return check(device, create(&blas->handle), "cublasCreate") &&
           check(device, set_stream(blas->handle, state->streams[0]), "cublasSetStream");
}

/* NULL on failure. */
static const struct blas *blas_of(struct device *device)
{
    struct cuda_state *state = device->state;
    if (state->blas)
        return state->blas;
    struct blas *blas = calloc(1, sizeof *blas);
    if (!blas)
        device_fail(device, "out of memory");
    else if (load(device, blas) && blas->multiply)
        return state->blas = blas;
    cuda_blas_close(blas);
    return NULL;
}

/* The factors of c = 1 a b + 0 c have the compute type. Zero has the same bits in each. */
static const void *one_of(cublasComputeType_t compute)
{
    static const double one64 = 1;
    static const float one32 = 1;
    static const uint16_t one16 = 0x3c00;
    if (compute == CUBLAS_COMPUTE_64F)
        return &one64;
    return compute == CUBLAS_COMPUTE_16F ? (const void *)&one16 : (const void *)&one32;
}

/* cuBLAS may use tf32 but need not: where it silently uses fp32, that rate would get the wrong name. */
static bool require_matrix_units(struct device *device, enum precision precision)
{
    enum { FIRST_WITH_TF32_AND_BF16 = 8 };
    const struct cuda_state *state = device->state;
    const char *override = getenv("NVIDIA_TF32_OVERRIDE");
    if ((precision == PRECISION_TF32 || precision == PRECISION_BF16) &&
        state->capability < FIRST_WITH_TF32_AND_BF16)
        return device_skip(device, "%s has no matrix units for it", device->facts.architecture);
    if (precision == PRECISION_TF32 && override && strcmp(override, "0") == 0)
        return device_skip(device, "NVIDIA_TF32_OVERRIDE=0 turns tf32 off");
    return true;
}

bool cuda_time_products(struct device *device, const struct product *product, int count, double *seconds)
{
    static const double zero = 0;
    const cudaDataType data = types[product->precision].data;
    const cublasComputeType_t compute = types[product->precision].compute;
    const int n = product->n;
    const struct blas *blas = require_matrix_units(device, product->precision) ? blas_of(device) : NULL;
    if (!blas || !cuda_timer_start(device))
        return false;
    for (int i = 0; i < count; i++)
        if (!check(device,
                   blas->multiply(blas->handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, one_of(compute),
                                  product->a, data, n, product->b, data, n, &zero, product->c, data, n,
                                  compute, CUBLAS_GEMM_DEFAULT),
                   "cublasGemmEx"))
            return false;
    return cuda_timer_stop(device, seconds);
}

void cuda_blas_close(struct blas *blas)
{
    if (blas && blas->handle)
        blas->destroy(blas->handle);
    free(blas);
}

#endif
