#ifndef OFFGAUGE_PROFILE_VALIDATE_H
#define OFFGAUGE_PROFILE_VALIDATE_H

#include "profile/profile.h"

/* Links the profile and checks that every index and list length is as profile.h promises, so that its readers
 * need not. Returns NULL, or what is wrong. Counts and strides are not checked. */
const char *profile_validate(struct arena *arena, struct profile *profile);

#endif
