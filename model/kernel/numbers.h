/* Small arithmetic that the parts of the kernel model share. */
#ifndef OFFGAUGE_MODEL_KERNEL_NUMBERS_H
#define OFFGAUGE_MODEL_KERNEL_NUMBERS_H

#include <math.h>
#include <stdint.h>

/* 0 where there is nothing to divide by. */
static inline double ratio(double above, double below)
{
    return below > 0 ? above / below : 0;
}

static inline double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

/* Rounds down, and is defined for every double. */
static inline uint64_t whole(double value)
{
    return (uint64_t)clamp(value, 0, 0x1p62);
}

/* The largest power of two that divides it; 0 for 0. */
static inline uint64_t lowest_bit(uint64_t value)
{
    return value & (~value + 1);
}

/* A fixed stand-in for a random number: SplitMix64's mixing step, by Sebastiano Vigna (public domain). */
static inline uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9u;
    value = (value ^ value >> 27) * 0x94d049bb133111ebu;
    return value ^ value >> 31;
}

#endif
