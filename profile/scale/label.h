/* How reports say that a profile is scaled. */
#ifndef OFFGAUGE_PROFILE_SCALE_LABEL_H
#define OFFGAUGE_PROFILE_SCALE_LABEL_H

#include "profile/profile.h"

static inline bool profile_is_scaled(const struct profile *profile)
{
    return profile->scaled_from.count > 0;
}

/* "n=2048, steps=100" */
const char *parameters_text(struct arena *arena, const struct parameter *parameters, size_t count);

/* Sentences that give the size and the runs, and say what is extrapolated. NULL for a measured profile. */
const char *scaling_label(struct arena *arena, const struct profile *profile);

/* "exact", "trend" or "doubtful"; NULL for SCALING_NONE. */
const char *scaling_name(enum scaling scaling);

#endif
