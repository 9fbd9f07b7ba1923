/* For tests that look inside a profile. */
#ifndef OFFGAUGE_TESTS_SUPPORT_PROFILES_H
#define OFFGAUGE_TESTS_SUPPORT_PROFILES_H

#include "profile/store.h"

/* Fails the test if it cannot be loaded. */
struct profile loaded_profile(const char *path);

#endif
