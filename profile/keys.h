/* Finding a profile's arrays, nodes, segments and accesses in another profile of the same build. */
#ifndef OFFGAUGE_PROFILE_KEYS_H
#define OFFGAUGE_PROFILE_KEYS_H

#include "base/arena.h"

#include <stdint.h>

#define KEY_ABSENT UINT32_MAX

/* For records of `size` bytes that start with their key: the index in `among` of each of `wanted`, or
 * KEY_ABSENT. */
uint32_t *keys_find(struct arena *arena, const void *wanted, size_t wanted_count, const void *among,
                    size_t count, size_t size);

#endif
