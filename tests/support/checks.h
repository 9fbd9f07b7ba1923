/* For the end-to-end tests: asking a profile about a loop, and checking an error message. */
#ifndef OFFGAUGE_TESTS_SUPPORT_CHECKS_H
#define OFFGAUGE_TESTS_SUPPORT_CHECKS_H

#include "tests/support/support.h"

/* The loop that `offgauge loops` lists at this place. Fails the test if there is none. */
json_t *loop_at(const char *profile, const char *file, int line);
json_int_t iterations_at(const char *profile, const char *file, int line);

/* The command exited with `status` and named both a cause and a fix, with nothing on standard output. */
void assert_refused(struct outcome outcome, int status, const char *cause, const char *fix);

#endif
