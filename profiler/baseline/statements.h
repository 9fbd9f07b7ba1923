/* Compilers disagree about which line some code is on. This reads a source file to give them one answer. */
#ifndef OFFGAUGE_PROFILER_BASELINE_STATEMENTS_H
#define OFFGAUGE_PROFILER_BASELINE_STATEMENTS_H

#include "profile/profile.h"

/* For each line of `text`, counted from 1, the line that stands for it. That is the line itself, except:
 *   a loop directive, such as `#pragma omp for`     the loop below it
 *   a Fortran continuation line                     the first line of its statement
 *   Fortran's `end do` and `!$omp end do`           the statement above
 * The language is known from the ending of `path`. */
index_list statements_map(struct arena *arena, const char *path, const char *text);

#endif
