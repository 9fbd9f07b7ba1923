/* A profile as bytes; docs/profile-format.md gives the encoding. */
#ifndef OFFGAUGE_PROFILE_CODEC_H
#define OFFGAUGE_PROFILE_CODEC_H

#include "base/file.h"
#include "profile/profile.h"

/* The most that an encoded profile may take, before compression. */
#define PROFILE_BYTES_LIMIT ((size_t)1 << 30)

/* A NULL string is stored as an empty one. */
struct bytes profile_encode(struct arena *arena, const struct profile *profile);

/* Accepts any bytes. The result is validated and linked. On failure *problem says what is wrong with them. */
bool profile_decode(struct arena *arena, struct bytes bytes, struct profile *profile, const char **problem);

#endif
