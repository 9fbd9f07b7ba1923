/* The compilers behind the wrappers. */
#ifndef OFFGAUGE_PROFILER_WRAPPER_TOOLCHAIN_H
#define OFFGAUGE_PROFILER_WRAPPER_TOOLCHAIN_H

#include "profiler/wrapper/arguments.h"

struct language_tools {
    const char *wrapper;  /* in our bin/ */
    const char *compiler; /* the path of the LLVM compiler that it runs */
    const char *package;  /* Debian's, with that compiler in it */
    const char *variable; /* names the user's own compiler, as for Make */
    const char *usual;    /* the system's compiler */
};

extern const struct language_tools language_tools[LANGUAGE_COUNT];

#endif
