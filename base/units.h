/* Values with units, as people write them: "2039 GB/s", "1,555 gb/s", "1555e9", "40 MiB", "2.7 µs". */
#ifndef OFFGAUGE_BASE_UNITS_H
#define OFFGAUGE_BASE_UNITS_H

#include "base/arena.h"
#include "base/error.h"

enum quantity {
    QUANTITY_NUMBER,
    QUANTITY_RATIO,
    QUANTITY_SECONDS,
    QUANTITY_HERTZ,
    QUANTITY_BYTES,
    QUANTITY_BYTES_PER_SECOND,
    QUANTITY_CYCLES,
    QUANTITY_PER_CYCLE,
    QUANTITY_BYTES_PER_CYCLE,
    QUANTITY_FLOPS,
    QUANTITY_FLOPS_PER_SECOND,
    QUANTITY_WATTS,
    QUANTITY_COUNT
};

/* Gives a finite value in the quantity's base unit, which is also that of a bare number. Every spelling of
 * one value gives the same bits, in any locale. The error has no position. */
bool units_parse(const char *text, enum quantity quantity, double *value, struct error *error);

/* A finite value as text that units_parse reads, to `digits` significant digits: "4078 GB/s". Sizes are
 * exact. */
const char *units_format(struct arena *arena, double value, enum quantity quantity, int digits);

/* The base unit, for messages: "bytes per second". Empty for a number or a ratio. */
const char *units_base_name(enum quantity quantity);

#endif
