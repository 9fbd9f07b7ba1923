/* An error is a value: libraries fill it, and only a command prints it and picks the exit status. */
#ifndef OFFGAUGE_BASE_ERROR_H
#define OFFGAUGE_BASE_ERROR_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct source_position {
    const char *file; /* NULL when there is none */
    int line, column; /* from 1; 0 when there is none */
};

/* Holds copies, so it outlives whatever failed and needs no freeing. */
struct error {
    char file[PATH_MAX], message[1024], hint[1024];
    int line, column;
};

/* These say what is wrong and clear the hint. They return false, so that a failing path can end in
 * `return error_set(...)`. */
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool error_in(struct error *error, const char *file, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_at(struct error *error, struct source_position where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Adds how to fix it, and returns false. */
bool error_hint(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* "FILE:LINE:COLUMN: error: MESSAGE", with "offgauge" where there is no file, and then the hint. */
void error_print(const struct error *error, FILE *stream);
/* "offgauge: warning: MESSAGE". */
void warning_print(const char *message, FILE *stream);

#endif
