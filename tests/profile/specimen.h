/* A small profile in which every stored field is set somewhere. The files in stored/ hold it as it was, so
 * give new fields values and leave the others alone. */
#ifndef OFFGAUGE_TESTS_PROFILE_SPECIMEN_H
#define OFFGAUGE_TESTS_PROFILE_SPECIMEN_H

#include "profile/codec.h"
#include "tests/support/support.h"

/* OUTER holds INNER and FOLDED. Each list of arrays, segments and accesses has two items: the first segment
 * and access are OUTER's, and the second INNER's. */
enum { OUTER = 1, INNER, FOLDED, SPECIMEN_NODES };

/* Linked, and new each time. */
struct profile specimen(void);

/* Gives a list these items. */
#define SET_LIST(list, ...)                                                      \
    ((list).items = (__typeof__ (*(list).items)[]){__VA_ARGS__},                 \
     (list).count = ARRAY_LENGTH(((__typeof__ (*(list).items)[]){__VA_ARGS__})), \
     LIST_OWN(&test_arena, list))

void assert_same_bytes(struct bytes got, struct bytes expected);

#endif
