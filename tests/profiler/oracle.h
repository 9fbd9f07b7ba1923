/* What a nest does, found by stepping through it and keeping the history of every element. */
#ifndef OFFGAUGE_TESTS_PROFILER_ORACLE_H
#define OFFGAUGE_TESTS_PROFILER_ORACLE_H

#include "profile/profile.h"
#include "tests/profiler/nests.h"

/* From the most permissive. */
enum freedom { FREEDOM_PARALLEL, FREEDOM_UPDATES, FREEDOM_SEQUENTIAL };

struct truth {
    uint64_t calls, iterations, most_trips, flops;
    struct footprint largest[NEST_ARRAYS];
    /* Without what a compiler may keep in registers: an element whose subscript does not change in the loop,
     * and a read of what has been stored. */
    struct footprint least[NEST_ARRAYS];
    /* They differ where an array holds both scratch and results of early iterations. Its elements could be
     * treated one by one, but a copy of the whole array for each thread would lose the results. */
    enum freedom by_element, by_array;
};

void oracle_run(const struct nest *nest, struct truth truths[NEST_LOOPS]);

#endif
