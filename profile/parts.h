/* How a profiled program hands over its counts: each process and thread leaves a part in one folder. */
#ifndef OFFGAUGE_PROFILE_PARTS_H
#define OFFGAUGE_PROFILE_PARTS_H

#include "base/error.h"
#include "profile/profile.h"

/* Names the folder, by an absolute path. Without it an instrumented program records nothing. */
#define PARTS_FOLDER_VARIABLE "OFFGAUGE_PARTS"

/* Set, to anything, to trace every access. */
#define EXHAUSTIVE_VARIABLE "OFFGAUGE_EXHAUSTIVE"

/* The functions and loops (FILE:LINE) to trace, one on each line. Without it, all are. */
#define ONLY_VARIABLE "OFFGAUGE_ONLY"

/* A part is an encoded profile. A process that is recording keeps an empty file until it has left them all.
 */
#define PARTS_ENDING ".part"
#define PARTS_RUNNING_ENDING ".running"

struct parts_found {
    size_t finished;   /* parts that were read */
    size_t unfinished; /* processes that began to record and left no counts */
};

/* Merges the folder's parts into a linked profile that does not depend on their names or order. With no
 * finished part it still succeeds, and the profile is empty: it has not even a root. */
bool profile_read_parts(struct arena *arena, const char *folder, struct profile *profile,
                        struct parts_found *found, struct error *error);

#endif
