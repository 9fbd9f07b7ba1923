/* Building and profiling test programs in the sandbox, through the commands that users type. */
#ifndef OFFGAUGE_TESTS_PROFILER_PROGRAMS_H
#define OFFGAUGE_TESTS_PROFILER_PROGRAMS_H

#include "profile/summary.h"
#include "tests/support/support.h"

#define PROGRAMS_DIR SOURCE_DIR "/tests/profiler/programs"

enum mode { MODE_EXHAUSTIVE, MODE_DEFAULT, MODE_COUNT };
extern const char *const mode_names[MODE_COUNT];

/* Skips the test if flang is not installed. */
void require_flang(void);

/* Builds ./program; the source's ending picks the wrapper. `extra` is more objects or flags. */
void program_build(const char *source, const char *extra);

/* Compiles without instrumentation, as a library that the profiler cannot see into. */
void plain_compile(const char *source, const char *object);

struct run {
    struct profile profile;
    source_loop_list loops;
};

/* Profiles ./program, which must exit with 0 and cause no warning. */
struct run program_run(enum mode mode);

/* NULL if it is not in the profile. Of several on one line, the leftmost. */
const struct source_loop *run_loop_at(const struct run *run, const char *source, uint32_t line);

#endif
