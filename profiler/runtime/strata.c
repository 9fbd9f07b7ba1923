#include "profiler/runtime/strata.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t mix(uint64_t a, uint64_t b)
{
    return XXH64(&a, sizeof a, b);
}

static void join_neighbours(struct strata *strata)
{
    strata->width_log2++;
    for (size_t i = 0; strata->slots && i < STRATA / 2; i++) {
        struct stratum pair[2] = {strata->slots[2 * i], strata->slots[2 * i + 1]};
        size_t kept = pair[0].item && pair[1].item ? mix(i, strata->width_log2) & 1 : pair[1].item != NULL;
        arena_free(&pair[1 - kept].arena);
        strata->slots[2 * i] = strata->slots[2 * i + 1] = (struct stratum){0};
        strata->slots[i] = pair[kept];
    }
}

static uint64_t pick_in(uint64_t stratum, uint32_t width_log2)
{
    /* The strata after the last are twice as wide. */
    if (stratum == STRATA)
        stratum /= 2, width_log2++;
    return stratum << width_log2 | (mix(stratum, width_log2) & ((UINT64_C(1) << width_log2) - 1));
}

void strata_skip(struct strata *strata, uint64_t count)
{
    strata->passed += count;
    while (strata->passed > (uint64_t)STRATA << strata->width_log2)
        join_neighbours(strata);
    if (strata->passed <= strata->next)
        return;
    uint64_t stratum = (strata->passed - 1) >> strata->width_log2;
    strata->next = pick_in(stratum, strata->width_log2);
    if (strata->next < strata->passed)
        strata->next = pick_in(stratum + 1, strata->width_log2);
}

static struct stratum *current(struct arena *arena, struct strata *strata)
{
    if (!strata->slots)
        strata->slots = ARENA_NEW(arena, struct stratum, STRATA);
    return &strata->slots[(strata->passed - 1) >> strata->width_log2];
}

struct stratum *strata_step(struct arena *arena, struct strata *strata)
{
    bool picked = strata->passed == strata->next;
    strata_skip(strata, 1);
    if (!picked)
        return NULL;
    struct stratum *stratum = current(arena, strata);
    arena_free(&stratum->arena);
    stratum->item = NULL;
    return stratum;
}

struct stratum *strata_vacancy(struct arena *arena, struct strata *strata)
{
    struct stratum *stratum = current(arena, strata);
    return stratum->item ? NULL : stratum;
}

void strata_clear(struct strata *strata)
{
    for (size_t i = 0; strata->slots && i < STRATA; i++) {
        arena_free(&strata->slots[i].arena);
        strata->slots[i].item = NULL;
    }
    *strata = (struct strata){.slots = strata->slots};
}
