/* Profiles built by hand, in test_arena. Everything is in /src/app.c unless a test changes it. */
#ifndef OFFGAUGE_TESTS_PROJECTION_SKETCH_H
#define OFFGAUGE_TESTS_PROJECTION_SKETCH_H

#include "profile/profile.h"
#include "tests/support/support.h"

/* With 0 seconds it has no CPU times. */
struct profile sketch_start(double cpu_seconds);

uint32_t sketch_array(struct profile *profile, const char *name, uint64_t bytes);

struct loop_sketch {
    uint32_t parent, line;
    uint64_t trips;
    uint64_t calls; /* 0: one in each iteration of its parent */
    bool sequential;
    double cpu_seconds;
    uint32_t fused; /* fp64 operations in each iteration */
};

/* Loops and accesses run in the order in which they are added. */
uint32_t sketch_loop(struct profile *profile, struct loop_sketch loop);

/* Each iteration reads or writes the next double, from the array's start in every call. */
void sketch_sweep(struct profile *profile, uint32_t node, uint32_t array, enum access_kind kind);

struct access_sketch {
    uint32_t node, line, array;
    enum access_kind kind;
    uint64_t count; /* 0: once in each iteration */
};

/* Of the array's first double. */
void sketch_access(struct profile *profile, struct access_sketch access);

struct place sketch_place(uint32_t line);

/* Links it, and fails the test unless it is valid. */
void sketch_finish(struct profile *profile);
/* The same, and writes it to "app.profile". */
void sketch_save(struct profile *profile);

#endif
