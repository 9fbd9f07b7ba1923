/* The source files of a profile's loops and of the calls that lead to them, under any of their names. */
#ifndef OFFGAUGE_PROFILER_BASELINE_SOURCES_H
#define OFFGAUGE_PROFILER_BASELINE_SOURCES_H

#include "base/error.h"
#include "profile/profile.h"

/* A position in a form that is the same for the profiled and the native build. */
struct site {
    uint32_t file;         /* an index into sources.files, or NO_SOURCE */
    uint32_t line, column; /* 0 if not known */
};

enum { NO_SOURCE = INT32_MAX };

struct source_file {
    const char *path;
    index_list statements; /* see statements.h; empty if the file cannot be read */
};

struct sources {
    struct arena *arena;
    LIST(struct source_file) files;
    struct source_alias *aliases;
};

struct sources sources_open(struct arena *arena, const struct profile *profile);
void sources_close(struct sources *sources);

/* A file that is not one of the profile's stands for the one with its name and the longest common ending, as
 * a copy of it in another folder. Not so if both can be read and their numbers of lines differ. */
struct site sources_site(struct sources *sources, struct source_position position);

#endif
