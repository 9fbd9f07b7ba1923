/* Random loop nests, as data: nest_source.c writes them as C, and oracle.c works out what they do. */
#ifndef OFFGAUGE_TESTS_PROFILER_NESTS_H
#define OFFGAUGE_TESTS_PROFILER_NESTS_H

#include "tests/support/support.h"

enum { NEST_LEVELS = 3, NEST_LOOPS = 7, BODY_STEPS = 4, TABLE_LENGTH = 1021 };

enum nest_array { ARRAY_INPUT, ARRAY_FIRST, ARRAY_SECOND, ARRAY_SCRATCH, NEST_ARRAYS };

/* Of the loop variables, outermost first. */
struct affine {
    long constant, factors[NEST_LEVELS];
};

struct element {
    enum nest_array array;
    struct affine index;
    bool indirect; /* the subscript is table_entry(index) */
};

enum guard { GUARD_NONE, GUARD_POSITIVE, GUARD_NOT_THIRD, GUARD_TABLE_ODD, GUARD_COUNT };

enum form {
    FORM_ASSIGN,   /* target = sources[0] * 0.5 - sources[1] * 0.25 */
    FORM_ADD,      /* target += sources[0] * 0.5 */
    FORM_MULTIPLY, /* target *= sources[0] + 1 */
};

struct step {
    int loop; /* the nested loop that it runs, or 0 for a statement */
    enum guard guard;
    struct affine tested;
    enum form form;
    struct element target, sources[2];
};

struct nest_loop {
    int level;
    struct affine first, last; /* of its variable; both are included */
    long stride;               /* if negative, it starts at `last` */
    int step_count;
    struct step steps[BODY_STEPS];
    uint32_t line; /* set when it is written out */
};

struct nest {
    int loop_count;
    struct nest_loop loops[NEST_LOOPS]; /* the outermost first */
    long lengths[NEST_ARRAYS];
    bool single;   /* its arrays hold floats */
    bool pointers; /* it gets them as arguments, and its bounds at run time */
    bool affine;   /* in every subscript and guard */
};

/* Its innermost bodies run about `iterations` times at most. */
struct nest nest_generate(uint64_t seed, long iterations);

/* A program that runs each nest once, and after it reads all of ARRAY_FIRST and ARRAY_SECOND. In it, an
 * array's name is its letter and its nest's number. */
const char *nests_source(struct nest *nests, size_t count);
extern const char nest_array_letters[NEST_ARRAYS];

/* A permutation of 0 to TABLE_LENGTH - 1, repeated. */
static inline long table_entry(long index)
{
    return (index * 37 + 11) % TABLE_LENGTH;
}

static inline int source_count(const struct step *step)
{
    return step->form == FORM_ASSIGN ? 2 : 1;
}

#endif
