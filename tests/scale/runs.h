/* Profiling the programs in programs/ at several sizes, in the sandbox. */
#ifndef OFFGAUGE_TESTS_SCALE_RUNS_H
#define OFFGAUGE_TESTS_SCALE_RUNS_H

#include "tests/support/reading.h"

/* Builds programs/NAME.c as ./NAME. `sizes` is as in "nx=8,ny=4 nx=16,ny=4": a run for each word, with the
 * values as the program's arguments. Gives the profiles' names, as words for a command. They are exhaustive,
 * so that no error of sampling is taken for one of scaling. */
const char *profile_sizes(const char *name, const char *sizes);

/* The line of programs/NAME.c that has the comment "LOOP:mark". */
int marked_line(const char *name, const char *mark);

#endif
