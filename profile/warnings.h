/* Adding to a profile's warnings. */
#ifndef OFFGAUGE_PROFILE_WARNINGS_H
#define OFFGAUGE_PROFILE_WARNINGS_H

#include "profile/profile.h"

/* Keeps the pointer, unless the profile already has that warning. */
void profile_warn_once(struct arena *arena, struct profile *profile, const char *warning);

#endif
