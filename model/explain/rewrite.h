/* The profile that a program would have after a change to its source. */
#ifndef OFFGAUGE_MODEL_EXPLAIN_REWRITE_H
#define OFFGAUGE_MODEL_EXPLAIN_REWRITE_H

#include "profile/profile.h"

/* An array, with those that it trades places with, seen as rows of which each lane has its own. */
struct strided_array {
    const struct access *access; /* the one that moves most */
    int64_t row_bytes;
};

typedef LIST(struct strided_array) strided_list;

/* Those of the loop at `node`, with lanes along `level`, that it never uses irregularly. Busiest first. */
strided_list rewrite_candidates(struct arena *arena, const struct profile *profile, uint32_t node,
                                uint32_t level);

/* These give a changed copy that shares the rest with `profile`. */

/* Rows become columns: the fields of a structure become arrays, or a matrix is transposed. */
const struct profile *rewrite_transposed(struct arena *arena, const struct profile *profile,
                                         struct strided_array array);
const struct profile *rewrite_padded(struct arena *arena, const struct profile *profile,
                                     struct strided_array array, int64_t padding);
/* No store in these loops aliases a load, so what they use at one fixed address stays in a register. */
const struct profile *rewrite_restricted(struct arena *arena, const struct profile *profile,
                                         index_list loops);

#endif
