/* fmin and fmax for counts, which a double cannot always hold. */
#ifndef OFFGAUGE_BASE_INTEGERS_H
#define OFFGAUGE_BASE_INTEGERS_H

#include <stdint.h>

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

#endif
