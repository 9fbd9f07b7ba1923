/* Keeps an even sample of a series whose length is not known in advance, and uses no clock or seed.
 *
 * The series is cut into strata of equal width, and a hash picks one item of each, so that a period in the
 * series does not show in the sample. When the strata run out, neighbours join and one of their items goes.
 */
#ifndef OFFGAUGE_PROFILER_RUNTIME_STRATA_H
#define OFFGAUGE_PROFILER_RUNTIME_STRATA_H

#include "base/arena.h"

#include <stdint.h>

enum { STRATA = 16 };

struct stratum {
    void *item; /* NULL if none was kept */
    struct arena arena;
};

/* Starts zeroed. */
struct strata {
    uint64_t passed; /* items so far */
    uint64_t next;   /* the next one to keep */
    uint32_t width_log2;
    struct stratum *slots;
};

/* Moves past one item. If it is one to keep, returns the place for it, which lasts until the next step. */
struct stratum *strata_step(struct arena *arena, struct strata *strata);
/* Moves past items that cannot be kept. */
void strata_skip(struct strata *strata, uint64_t count);
/* The place for the stratum of the item that was passed last, if it has none: the pick may go unseen. */
struct stratum *strata_vacancy(struct arena *arena, struct strata *strata);
void strata_clear(struct strata *strata);

/* A well-mixed function of two words, for picks and for keys. */
uint64_t mix(uint64_t a, uint64_t b);

#endif
