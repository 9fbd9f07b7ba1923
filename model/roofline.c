#include "model/roofline.h"

#include "model/target/fields.h"

#include <math.h>

const char *const precision_names[] = {"fp64", "fp32", "tf32", "fp16", "bf16", NULL};

/* The keys of a target that hold each precision's rates. */
static const struct arithmetic {
    double value_bytes;
    const char *lanes, *vector, *matrix, *library;
} arithmetics[] =
    {
        [PRECISION_FP64] = {8, "fp64_lanes", "peak_fp64", "matrix_fp64", "gemm_fp64"},
        [PRECISION_FP32] = {4, "fp32_lanes", "peak_fp32", NULL, NULL},
        [PRECISION_TF32] = {4, NULL, NULL, "matrix_tf32", "gemm_tf32"},
        [PRECISION_FP16] = {2, NULL, "peak_fp16", "matrix_fp16", "gemm_fp16"},
        [PRECISION_BF16] = {2, NULL, NULL, "matrix_bf16", "gemm_bf16"},
},
  fp16_accumulated = {2, NULL, "peak_fp16", "matrix_fp16_acc16", "gemm_fp16_acc16"};

static double figure(const struct target *target, const char *key, bool *assumed)
{
    struct error unused;
    const struct target_field *field = target_field_find(key, &unused);
    *assumed = *assumed || target->sources[field - target_fields].kind == SOURCE_ASSUMED;
    return target_number(target, field);
}

static bool set_rate(const struct target *target, const char *key, struct roof *roof, struct error *error)
{
    roof->flops_per_second = figure(target, key, &roof->assumed);
    if (roof->flops_per_second > 0)
        return true;
    error_set(error, "%s has no figure for %s", target->name, key);
    return error_hint(error, "if you know it, give it as in --set '%s=100 TFLOP/s'", key);
}

static bool set_vector_rate(const struct target *target, const struct arithmetic *arithmetic, bool sustained,
                            struct roof *roof, struct error *error)
{
    if (!arithmetic->lanes)
        return set_rate(target, sustained ? arithmetic->library : arithmetic->vector, roof, error);
    if (!sustained && set_rate(target, arithmetic->vector, roof, error))
        return true;
    roof->flops_per_second =
        2 * figure(target, arithmetic->lanes, &roof->assumed) * target->compute_units * target->clock;
    if (sustained)
        roof->flops_per_second *= figure(target, "pipe_efficiency", &roof->assumed);
    return true;
}

bool roof_find(const struct target *target, struct roof_request request, struct roof *roof,
               struct error *error)
{
    const struct arithmetic *arithmetic =
        request.fp16_accumulate ? &fp16_accumulated : &arithmetics[request.precision];
    bool wants_matrix = arithmetic->matrix && (!arithmetic->lanes || request.fp64_matrix), unused = false;
    *roof = (struct roof){.matrix_units = wants_matrix && figure(target, arithmetic->matrix, &unused) != 0};
    roof->bytes_per_second = figure(target, "dram_bandwidth", &roof->assumed);
    if (request.sustained)
        roof->bytes_per_second *= figure(target, "dram_read_efficiency", &roof->assumed);
    if (roof->matrix_units)
        return set_rate(target, request.sustained ? arithmetic->library : arithmetic->matrix, roof, error);
    if (arithmetic->vector && !request.fp64_matrix)
        return set_vector_rate(target, arithmetic, request.sustained, roof, error);
    error_set(error, "%s has no matrix units for %s", target->name, precision_names[request.precision]);
    return error_hint(error,
                      request.fp64_matrix ? "leave out --matrix-units" : "try --precision fp32 or fp16");
}

struct roofline_work work_counted(double flops, double bytes)
{
    return (struct roofline_work){flops, bytes, bytes > 0 ? flops / bytes : INFINITY, NULL};
}

struct roofline_work work_matrix_product(double m, double n, double k, enum precision precision)
{
    struct roofline_work work =
        work_counted(2 * m * n * k, (m * k + k * n + m * n) * arithmetics[precision].value_bytes);
    work.rule = "A matrix product does 2mnk operations, and moves each of its three matrices once.";
    return work;
}

struct roofline_work work_dense_layer(double batch, enum precision precision)
{
    return (struct roofline_work){NAN, NAN, 2 * batch / arithmetics[precision].value_bytes,
                                  "A dense layer has 2 x batch operations per weight (batch/2 per byte in "
                                  "fp32); activations are left out."};
}

struct roofline_work work_decode_attention(enum precision precision)
{
    return (struct roofline_work){
        NAN, NAN, 1 / arithmetics[precision].value_bytes,
        "Decode attention does 2d operations on 2d values (0.5 per byte in fp16), whatever the head size d."};
}

struct roofline_work work_prefill_attention(double head_size)
{
    return (struct roofline_work){NAN, NAN, head_size / 4,
                                  "Prefill attention is about d/4 operations per byte, for the head size d."};
}

struct roofline roofline_compute(struct roof roof, struct roofline_work work)
{
    double ridge = roof.flops_per_second / roof.bytes_per_second;
    return (struct roofline){
        .ridge = ridge,
        .attainable_flops_per_second = fmin(roof.flops_per_second, work.intensity * roof.bytes_per_second),
        .seconds = fmax(work.flops / roof.flops_per_second, work.bytes / roof.bytes_per_second),
        .memory_bound = work.intensity < ridge,
    };
}
