/* What `offgauge loops` says of a run as a whole. */
#ifndef OFFGAUGE_TESTS_SUPPORT_RUNS_H
#define OFFGAUGE_TESTS_SUPPORT_RUNS_H

#include "tests/support/checks.h"
#include "tests/support/reading.h"

json_t *report_field(const char *profile, const char *key);
/* The only call of that function. Fails the test if there is none. */
json_t *library_call(const char *profile, const char *callee);
/* The only loop of that function. */
json_t *loop_in(const char *profile, const char *function);

/* To put before a command. Skips the test if there is no Open MPI. */
const char *mpirun_command(int ranks);

#endif
