/* Whole files: read within a limit, and written so that a failure leaves the old one as it was. */
#ifndef OFFGAUGE_BASE_FILE_H
#define OFFGAUGE_BASE_FILE_H

#include "base/arena.h"
#include "base/error.h"

struct bytes {
    const char *data;
    size_t size;
};

/* A NUL follows the contents, outside `size`. A file of more than `limit` bytes is refused. */
bool file_read(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
               struct error *error);

/* Writes beside `path` and renames over it. A link is followed; a device or pipe is written in place. */
bool file_write(const char *path, struct bytes contents, struct error *error);

/* Whether file_write could create or replace `path`: ask before long work. */
bool file_check_writable(const char *path, struct error *error);

/* Whether two names lead to one regular file. */
bool file_same(const char *one, const char *other);

#endif
