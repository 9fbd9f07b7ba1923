/* The steps of a calibration, and what they share. Each undoes a formula of the model. */
#ifndef OFFGAUGE_VALIDATE_CALIBRATE_DERIVING_H
#define OFFGAUGE_VALIDATE_CALIBRATE_DERIVING_H

#include "model/target/fields.h"
#include "validate/calibrate/calibration.h"
#include "validate/calibrate/family.h"

/* A measurement may pass a data sheet by this factor unremarked, for rounding. */
#define SHEET_SLACK 1.02

struct deriver {
    struct arena *arena;
    struct calibration *result;
    struct target *target; /* the result's */
    struct survey device;  /* the name and the limits, from all surveys together */
};

/* With `survey` NULL and the rest NAN where there is none. */
struct evidence {
    const struct survey *survey;
    enum figure figure;
    double value, bytes;
};

/* From the last survey that has this figure on `least` to `most` bytes: the one on the most. */
struct evidence evidence_within(const struct deriver *deriver, enum figure figure, double least, double most);
struct evidence evidence_for(const struct deriver *deriver, enum figure figure);
/* "vector_add 1398 GB/s on 25.8 GB, from BabelStream in run.txt". */
const char *evidence_text(const struct deriver *deriver, struct evidence evidence);

/* Each does nothing for NAN, and only warns for a value outside the key's range. */
void derive_set(struct deriver *deriver, const char *key, double value, enum source_kind kind,
                const char *reference);
/* For a value that comes from the surveys; does nothing where there is no evidence. */
void derive_from(struct deriver *deriver, const char *key, double value, struct evidence evidence);

double derive_value(const struct target *target, const char *key);
bool derive_found(const struct deriver *deriver, const char *key);
void derive_warn(struct deriver *deriver, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Warns where the evidence is above the value of the data sheet's `key`. */
void derive_check_sheet(struct deriver *deriver, struct evidence evidence, const char *key);

void derive_architecture(struct deriver *deriver);
void derive_size(struct deriver *deriver);
void derive_threads(struct deriver *deriver);
void derive_arithmetic(struct deriver *deriver);
void derive_products(struct deriver *deriver);
void derive_memory(struct deriver *deriver);
void derive_cache_rates(struct deriver *deriver);
void derive_cache_latencies(struct deriver *deriver);
void derive_atomics(struct deriver *deriver);
void derive_launches(struct deriver *deriver);
void derive_link(struct deriver *deriver);

#endif
