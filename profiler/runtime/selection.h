/* The loops and functions that the user limited collection to. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_SELECTION_H
#define OFFGAUGE_PROFILER_RUNTIME_SELECTION_H

#include "profiler/runtime/state.h"

/* `names` is one to a line: a function's name, or FILE:LINE where FILE is the end of a path. With NULL, all
 * loops are selected. Otherwise a loop is if it is named, is in or below a named function, or is inside such
 * a loop. */
bool selection_includes(const char *names, const struct loop *loop);

/* Whether a marked region is among the names. Loops that begin while it is open are selected from then on. */
bool selection_names(const char *names, const char *region);

#endif
