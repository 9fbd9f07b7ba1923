/* What the end-to-end tests of counters share. */
#ifndef OFFGAUGE_TESTS_COUNTERS_COUNTING_H
#define OFFGAUGE_TESTS_COUNTERS_COUNTING_H

#include "tests/support/runs.h"

/* For shell commands. */
#define HERE "\"$SOURCE_DIR\"/tests/counters"
#define WITH_MARKERS \
    "-I'" BUILD_DIR "/include' -L'" BUILD_DIR "/lib' -Wl,-rpath,'" BUILD_DIR "/lib' -loffgauge -lsde"

/* sandbox_enter, and then builds programs/marked.c as ./marked. */
int build_marked_program(void **state);

/* The region that `offgauge loops` lists under this name. Fails the test if there is none. */
json_t *region_in(const char *profile, const char *name);
/* Why the counter is unavailable. Fails the test if it is not. */
const char *problem_of(const char *profile, const char *counter);
/* All of them, as JSON. */
const char *warnings_of(const char *profile);
/* The kernels that `offgauge project` chooses, or is given in `options`, on an H100. */
json_t *kernels_of(const char *profile, const char *options);

void assert_unknown(const json_t *object, const char *key);

#endif
