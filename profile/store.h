/* The profile's file: a signature, a format version, and the encoded profile in a checksummed zstd frame. */
#ifndef OFFGAUGE_PROFILE_STORE_H
#define OFFGAUGE_PROFILE_STORE_H

#include "base/error.h"
#include "profile/profile.h"

enum { PROFILE_FORMAT_VERSION = 1 };

/* The result is validated and linked, and lives in the arena. */
bool profile_load(struct arena *arena, const char *path, struct profile *profile, struct error *error);

/* On failure, a file that was at `path` is as it was. */
bool profile_save(const struct profile *profile, const char *path, struct error *error);

#endif
