/* What `offgauge loops` says of a run as a whole. */
#ifndef OFFGAUGE_TESTS_CLUSTER_READING_H
#define OFFGAUGE_TESTS_CLUSTER_READING_H

#include "tests/cli/checks.h"

/* For a shell command. */
#define PROGRAMS "\"$SOURCE_DIR\"/tests/cluster/programs"

json_t *report_field(const char *profile, const char *key);
/* The first entry with this text under `key`. Fails the test if there is none. */
json_t *entry_with(const json_t *entries, const char *key, const char *value);
/* The only call of that function. Fails the test if there is none. */
json_t *library_call(const char *profile, const char *callee);
/* The only loop of that function. */
json_t *loop_in(const char *profile, const char *function);

json_int_t count_of(const json_t *object, const char *key);
const char *text_of(const json_t *object, const char *key);

/* To put before a command. Skips the test if there is no Open MPI. */
const char *mpirun_command(int ranks);

#endif
