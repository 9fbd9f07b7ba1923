/* Turns the arguments meant for a compiler into those that build a program for profiling. No I/O. */
#ifndef OFFGAUGE_PROFILER_WRAPPER_REWRITE_H
#define OFFGAUGE_PROFILER_WRAPPER_REWRITE_H

#include "profiler/wrapper/arguments.h"

struct toolchain {
    enum language language;
    const char *compiler;
    const char *library_folder; /* holds the pass, the runtime, and the one-thread OpenMP library */
};

struct rewritten {
    word_list command; /* the compiler first */
    word_list needs;   /* the files of ours that it names */
};

/* `words` follow the program's name, with response files already expanded. */
struct rewritten wrapper_rewrite(struct arena *arena, const struct toolchain *toolchain, word_list words);

#endif
