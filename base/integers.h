/* Arithmetic on counts, which a double cannot always hold. */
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

/* A figure as a count, where a cast would be undefined: what is out of range becomes the nearest count, and
 * NAN 0. */
static inline uint64_t count_from(double figure)
{
    return figure >= 0x1p64 ? UINT64_MAX : figure > 0 ? (uint64_t)figure : 0;
}

#endif
