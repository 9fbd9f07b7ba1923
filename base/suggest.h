/* "Did you mean": the known name that is nearest to a mistyped one. */
#ifndef OFFGAUGE_BASE_SUGGEST_H
#define OFFGAUGE_BASE_SUGGEST_H

#include <stddef.h>

/* Set `typed` and zero the rest, offer every known name, then read `best`. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while no name is near enough; of equally near names, the first offered */
    size_t distance;
};

/* A name is near when it is a few slips away, ignoring case, or when it contains what was typed.
 * Keeps the pointer. */
void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif
