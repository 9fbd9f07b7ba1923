/* The members of a footprint, for the steps that treat them all alike. */
#ifndef OFFGAUGE_PROFILE_SCALE_FOOTPRINTS_H
#define OFFGAUGE_PROFILE_SCALE_FOOTPRINTS_H

#include "profile/profile.h"

enum { FOOTPRINT_PARTS = 4 };

static inline size_t footprint_offset(size_t part)
{
    const size_t offsets[FOOTPRINT_PARTS] = {
        offsetof(struct footprint, touched), offsetof(struct footprint, read),
        offsetof(struct footprint, written), offsetof(struct footprint, exposed)};
    return offsets[part];
}

static inline uint64_t *footprint_part(struct footprint *footprint, size_t part)
{
    return (uint64_t *)((char *)footprint + footprint_offset(part));
}

/* Makes parts that were forecast one by one agree with each other. */
void footprint_reconcile(struct footprint *footprint);

#endif
