/* Profiles from counters: of a program from any compiler, or as a check on an instrumented one. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_COUNTERS_H
#define OFFGAUGE_PROFILER_COUNTERS_COUNTERS_H

#include "profiler/counters/records.h"
#include "profiler/launch/launch.h"

enum program_kind {
    PROGRAM_PLAIN, /* a script too */
    PROGRAM_STATIC,
    PROGRAM_INSTRUMENTED,
    PROGRAM_INSTRUMENTED_STATIC,
};

/* Of the command's program, or of an instrumented one among its arguments, as in `env A=1 ./app`. */
bool counters_classify(word_list command, enum program_kind *kind, struct error *error);

struct counters_request {
    word_list command;
    uint32_t repeats;
    /* Optional: called before each run but the first, with numbers from 1. */
    void (*before_run)(uint32_t number, uint32_t count);
};

/* Runs a plain program as often as the plan and the repeats need, as launch_profile does an instrumented one.
 * Later runs get the same input, and their output is dropped. */
bool counters_profile(struct arena *arena, const struct plan *plan, const struct counters_request *request,
                      struct launch_result *result, struct error *error);

/* After an instrumented program has run with the records' environment: stores what the counters read,
 * compares it with the profile's own counts, and keeps what was read round its calls of other code, if that
 * fits. */
void counters_cross_check(struct arena *arena, const struct plan *plan, const struct records *records,
                          struct profile *profile);

#endif
