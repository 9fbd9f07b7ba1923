/* Builds a program of a few sources twice: for profiling, and as the user would. */
#ifndef OFFGAUGE_PROFILER_LAUNCH_BUILD_H
#define OFFGAUGE_PROFILER_LAUNCH_BUILD_H

#include "base/process.h"

struct build_request {
    word_list inputs;  /* C, C++ and Fortran sources, compiled in this order, and objects or libraries */
    word_list options; /* for the compilers and the linker */
};

struct built_programs {
    const char *name; /* the first source's, without its folder or ending */
    const char *instrumented, *native;
    const char *native_recipe; /* the compiler and its options, for people to read */
};

/* Every input can be read, at least one is a source, and the options allow a program to be made. */
bool build_check(const struct build_request *request, struct error *error);

/* Needs a checked request. Writes only under `folder`; the compilers print to standard error. */
bool build_programs(struct arena *arena, const struct build_request *request, const char *folder,
                    struct built_programs *programs, struct error *error);

#endif
