/* The roofline: the rate that a device's arithmetic and its memory allow at a given intensity. */
#ifndef OFFGAUGE_MODEL_ROOFLINE_H
#define OFFGAUGE_MODEL_ROOFLINE_H

#include "model/target.h"

enum precision { PRECISION_FP64, PRECISION_FP32, PRECISION_TF32, PRECISION_FP16, PRECISION_BF16 };

/* In that order, and ending with NULL. */
extern const char *const precision_names[];

struct roof_request {
    enum precision precision;
    bool sustained;
    bool fp64_matrix;     /* use the matrix units for fp64 too */
    bool fp16_accumulate; /* with fp16; otherwise sums are kept in fp32 */
};

struct roof {
    double flops_per_second, bytes_per_second;
    bool matrix_units;
    bool assumed; /* the target has no source for one of the two */
};

/* Fails where the device lacks that arithmetic, or its rate is unknown. */
bool roof_find(const struct target *target, struct roof_request request, struct roof *roof,
               struct error *error);

struct roofline_work {
    double flops, bytes; /* NAN where a rule of thumb gives only their ratio */
    double intensity;
    const char *rule; /* the rule of thumb in words, or NULL */
};

struct roofline_work work_counted(double flops, double bytes);
/* An m x k matrix times a k x n one. */
struct roofline_work work_matrix_product(double m, double n, double k, enum precision precision);
struct roofline_work work_dense_layer(double batch, enum precision precision);
struct roofline_work work_decode_attention(enum precision precision);
struct roofline_work work_prefill_attention(double head_size);

struct roofline {
    double ridge, attainable_flops_per_second;
    double seconds;    /* NAN without counts */
    bool memory_bound; /* false on the ridge itself */
};

struct roofline roofline_compute(struct roof roof, struct roofline_work work);

#endif
