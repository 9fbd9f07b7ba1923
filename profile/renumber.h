/* Rewrites the indices inside a profile's records, for when its flat lists are merged or thinned. */
#ifndef OFFGAUGE_PROFILE_RENUMBER_H
#define OFFGAUGE_PROFILE_RENUMBER_H

#include "profile/profile.h"

/* The new index of each old one. */
struct numbering {
    uint32_t *arrays, *nodes, *segments, *accesses;
};

void profile_renumber(struct profile *profile, const struct numbering *numbering);

#endif
