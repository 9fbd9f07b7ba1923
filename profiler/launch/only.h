/* Collection that is limited to named functions and loops: NAME is a function's, or a loop's FILE:LINE. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_ONLY_H
#define OFFGAUGE_PROFILER_LAUNCH_ONLY_H

#include "base/process.h"
#include "profile/profile.h"

bool only_check(word_list names, struct error *error);

/* The change to the program's environment, as a process_request takes it. */
const char *only_setting(struct arena *arena, word_list names);

/* Adds warnings: that collection was limited, and one for each name that matches nothing that ran. */
void only_describe(struct arena *arena, word_list names, struct profile *profile);

#endif
