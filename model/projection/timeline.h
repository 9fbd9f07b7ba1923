/* For each array, the code that touches it, in the order in which it runs. It names no GPU and no kernels. */
#ifndef OFFGAUGE_MODEL_PROJECTION_TIMELINE_H
#define OFFGAUGE_MODEL_PROJECTION_TIMELINE_H

#include "profile/profile.h"

/* Over the whole run. */
struct traffic {
    double bytes, times;
    const struct place *place; /* of one of the accesses; NULL if there are none */
};

/* A loop, followed by the touches inside it, or straight-line code between loops. */
struct touch {
    uint32_t node; /* the loop, or the one whose body holds the code */
    bool is_loop;
    uint32_t parent, end;        /* the enclosing touch, and the first that is not inside this one */
    const struct array_use *use; /* of a loop; NULL if only untraced code in it touches the array */
    /* What a loop's `use` leaves out, which is untraced code; all that straight-line code does. */
    struct traffic read, written;
};

struct timeline {
    LIST(struct touch) touches; /* the root first; empty for an array that nothing touches */
    double bytes;               /* the array's size, as far as it is known */
    double reach_bytes; /* the most of it that anything touches at once: writing this replaces it all */
};

/* One for each array. */
struct timeline *array_timelines(struct arena *arena, const struct profile *profile);

#endif
