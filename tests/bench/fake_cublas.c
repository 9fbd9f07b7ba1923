/* A stand-in for cuBLAS, compiled against its own declarations. It multiplies by the definition, in the
 * memory of fake_cuda.c, and knows only those combinations of types that cublasGemmEx has. */
#include <cublas_v2.h>
#include <stdbool.h>
#include <stdint.h>

struct cublasContext {
    cudaStream_t stream;
};

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle)
{
    static struct cublasContext context;
    *handle = &context;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle)
{
    return handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t streamId)
{
    handle->stream = streamId;
    return CUBLAS_STATUS_SUCCESS;
}

/* bf16 is the upper half of an fp32. */
union single {
    float value;
    uint32_t bits;
};

static double load(cudaDataType type, const void *matrix, int at)
{
    if (type == CUDA_R_64F)
        return ((const double *)matrix)[at];
    if (type == CUDA_R_32F)
        return ((const float *)matrix)[at];
    if (type == CUDA_R_16F)
        return ((const _Float16 *)matrix)[at];
    return (union single){.bits = (uint32_t)((const uint16_t *)matrix)[at] << 16}.value;
}

static void store(cudaDataType type, void *matrix, int at, double value)
{
    if (type == CUDA_R_64F)
        ((double *)matrix)[at] = value;
    else if (type == CUDA_R_32F)
        ((float *)matrix)[at] = (float)value;
    else if (type == CUDA_R_16F)
        ((_Float16 *)matrix)[at] = (_Float16)value;
    else
        ((uint16_t *)matrix)[at] = (uint16_t)((union single){(float)value}.bits >> 16);
}

static bool supported(cudaDataType data, cublasComputeType_t compute)
{
    return compute == CUBLAS_COMPUTE_64F             ? data == CUDA_R_64F
           : compute == CUBLAS_COMPUTE_16F           ? data == CUDA_R_16F
           : compute == CUBLAS_COMPUTE_32F_FAST_TF32 ? data == CUDA_R_32F
                                                     : compute == CUBLAS_COMPUTE_32F && data != CUDA_R_64F;
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m,
                            int n, int k, const void *alpha, const void *A, cudaDataType Atype, int lda,
                            const void *B, cudaDataType Btype, int ldb, const void *beta, void *C,
                            cudaDataType Ctype, int ldc, cublasComputeType_t computeType,
                            cublasGemmAlgo_t algo)
{
    const cudaDataType scale = computeType == CUBLAS_COMPUTE_64F   ? CUDA_R_64F
                               : computeType == CUBLAS_COMPUTE_16F ? CUDA_R_16F
                                                                   : CUDA_R_32F;
    if (!handle->stream || transa != CUBLAS_OP_N || transb != CUBLAS_OP_N || algo != CUBLAS_GEMM_DEFAULT)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (Atype != Btype || Atype != Ctype || !supported(Atype, computeType))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    for (int column = 0; column < n; column++)
        for (int row = 0; row < m; row++) {
            const int at = column * ldc + row;
            double sum = 0;
            for (int i = 0; i < k; i++)
                sum += load(Atype, A, i * lda + row) * load(Btype, B, column * ldb + i);
            store(Ctype, C, at, load(scale, alpha, 0) * sum + load(scale, beta, 0) * load(Ctype, C, at));
        }
    return CUBLAS_STATUS_SUCCESS;
}
