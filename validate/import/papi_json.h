/* The rank_NNNNNN.json that PAPI's high-level interface writes, from release 7.0 on. */
#ifndef OFFGAUGE_VALIDATE_IMPORT_PAPI_JSON_H
#define OFFGAUGE_VALIDATE_IMPORT_PAPI_JSON_H

#include "base/file.h"
#include "profile/profile.h"

/* By its first few kilobytes. */
bool papi_json_recognise(struct bytes text);

/* Accepts any bytes, and gives a linked profile of regions. `path` is only for messages and the profile. */
bool papi_json_read(struct arena *arena, const char *path, struct bytes text, struct profile *profile,
                    struct error *error);

#endif
