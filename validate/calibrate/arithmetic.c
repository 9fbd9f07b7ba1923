/* Lanes, latencies and matrix products. */
#include "validate/calibrate/deriving.h"

#include <math.h>

static const struct pipe {
    const char *key;
    enum figure figure;
    double operations; /* that the figure counts for each instruction */
} pipes[] = {
    {"fp32_lanes", FIGURE_FP32, 2},       {"fp64_lanes", FIGURE_FP64, 2},
    {"int_lanes", FIGURE_INT, 1},         {"int_multiply_lanes", FIGURE_INT_MULTIPLY, 1},
    {"special_lanes", FIGURE_SPECIAL, 1}, {"convert64_lanes", FIGURE_CONVERT64, 1},
};

static const struct {
    const char *key;
    enum figure figure;
} latencies[] = {
    {"fp32_latency", FIGURE_FP32_LATENCY},
    {"fp64_latency", FIGURE_FP64_LATENCY},
    {"divide_latency", FIGURE_DIVIDE_LATENCY},
    {"sqrt_latency", FIGURE_SQRT_LATENCY},
    {"atomic_same_address_cycles", FIGURE_ATOMIC_SAME},
    {"dispatch_cycles", FIGURE_DISPATCH},
};

static void derive_lanes(struct deriver *deriver, const struct pipe *pipe)
{
    const struct target *target = deriver->target;
    double one_lane = pipe->operations * target->compute_units * target->clock;
    struct evidence rate = evidence_for(deriver, pipe->figure),
                    scalar = evidence_for(deriver, FIGURE_FP32_SCALAR);
    /* Vector types can use packed instructions, which compiled loops do not get. */
    if (pipe->figure == FIGURE_FP32 && scalar.survey == rate.survey && scalar.survey &&
        rate.value > SHEET_SLACK * one_lane * target->issue_rate * target->warp_width)
        rate = scalar;
    derive_from(deriver, pipe->key, rate.value / one_lane / target->pipe_efficiency, rate);
}

void derive_arithmetic(struct deriver *deriver)
{
    struct evidence clock = evidence_for(deriver, FIGURE_CLOCK);
    derive_from(deriver, "clock", clock.value, clock);
    derive_check_sheet(deriver, evidence_for(deriver, FIGURE_FP16), "peak_fp16");
    derive_check_sheet(deriver, evidence_for(deriver, FIGURE_FP32), "peak_fp32");
    derive_check_sheet(deriver, evidence_for(deriver, FIGURE_FP64), "peak_fp64");
    for (size_t i = 0; i < ARRAY_LENGTH(pipes); i++)
        derive_lanes(deriver, &pipes[i]);
    for (size_t i = 0; i < ARRAY_LENGTH(latencies); i++) {
        struct evidence latency = evidence_for(deriver, latencies[i].figure);
        derive_from(deriver, latencies[i].key, latency.value * deriver->target->clock, latency);
    }
}

void derive_products(struct deriver *deriver)
{
    const struct capability *capability = capability_of(&deriver->device);
    const struct target *target = deriver->target;
    bool tf32 = capability ? capability->tf32
                           : deriver->result->base.matrix_tf32 > 0 || deriver->result->base.gemm_tf32 > 0;
    const struct {
        const char *key, *sheet;
        enum figure figure;
    } products[] = {
        {tf32 ? "gemm_tf32" : "gemm_fp32", tf32 ? "matrix_tf32" : "peak_fp32", FIGURE_GEMM_FP32_OR_TF32},
        {"gemm_fp64", target->matrix_fp64 == 0 ? "peak_fp64" : "matrix_fp64", FIGURE_GEMM_FP64},
        {"gemm_fp32", "peak_fp32", FIGURE_GEMM_FP32},
        {"gemm_tf32", "matrix_tf32", FIGURE_GEMM_TF32},
        {"gemm_fp16", target->matrix_fp16 == 0 ? "peak_fp16" : "matrix_fp16", FIGURE_GEMM_FP16},
        {"gemm_fp16_acc16", "matrix_fp16_acc16", FIGURE_GEMM_FP16_ACC16},
        {"gemm_bf16", "matrix_bf16", FIGURE_GEMM_BF16},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(products); i++) {
        struct evidence rate = evidence_for(deriver, products[i].figure);
        derive_check_sheet(deriver, rate, products[i].sheet);
        derive_from(deriver, products[i].key, rate.value, rate);
    }
}
