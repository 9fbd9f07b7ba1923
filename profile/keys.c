#include "profile/keys.h"

#include <string.h>
#include <uthash.h>

struct keyed {
    uint64_t key;
    UT_hash_handle hh;
};

uint32_t *keys_find(struct arena *arena, const void *wanted, size_t wanted_count, const void *among,
                    size_t count, size_t size)
{
    struct keyed *entries = ARENA_NEW(arena, struct keyed, count), *table = NULL;
    for (size_t i = 0; i < count; i++) {
        memcpy(&entries[i].key, (const char *)among + i * size, sizeof entries[i].key);
        HASH_ADD(hh, table, key, sizeof entries[i].key, &entries[i]);
    }
    uint32_t *indices = ARENA_NEW(arena, uint32_t, wanted_count);
    for (size_t i = 0; i < wanted_count; i++) {
        struct keyed *found = NULL;
        HASH_FIND(hh, table, (const char *)wanted + i * size, sizeof entries->key, found);
        indices[i] = wanted == among ? (uint32_t)i : found ? (uint32_t)(found - entries) : KEY_ABSENT;
    }
    HASH_CLEAR(hh, table);
    return indices;
}
