/* The functions of the parameters that a formula may be a sum of. */
#ifndef OFFGAUGE_PROFILE_SCALE_TERMS_H
#define OFFGAUGE_PROFILE_SCALE_TERMS_H

#include "profile/scale/squares.h"

struct term {
    real at[POINTS];
    double bits; /* how surprising it is in a program: n is less so than n^2 log n */
};

/* Terms that appear together, such as the powers of ceil(n / 64). The cheapest come first. */
struct family {
    LIST(struct term) terms;
    double bits;       /* for choosing this family */
    size_t most_terms; /* in one formula */
};

typedef LIST(struct family) family_list;

/* For formulae in the axes whose bits are set. */
family_list families_for(struct arena *arena, const struct ladder *ladder, unsigned axes);

#endif
