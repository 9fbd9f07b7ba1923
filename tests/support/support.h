/* What the tests share: cmocka, a scratch folder, and running commands as a user would. */
#ifndef OFFGAUGE_TESTS_SUPPORT_H
#define OFFGAUGE_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>

#include "base/arena.h"

/* Everything returned here lives in this arena, until sandbox_leave. */
extern struct arena test_arena;

/* A cmocka set-up and teardown: work in a new temporary folder, with the build's programs first on PATH
 * and the source tree in $SOURCE_DIR. */
int sandbox_enter(void **state);
int sandbox_leave(void **state);

struct outcome {
    int status; /* 128 + the signal's number if one ended it */
    const char *out, *err;
};

/* Runs a command line with sh, on an empty standard input. */
struct outcome shell(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, and fails the test unless it exits with 0. */
struct outcome shell_ok(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same, and parses its standard output. The result is borrowed. */
json_t *shell_json(const char *format, ...) __attribute__((format(printf, 1, 2)));

void write_text(const char *path, const char *text);
const char *read_text(const char *path);

void assert_contains(const char *text, const char *part);
/* `tolerance` is a share of `expected`. */
void assert_near(double got, double expected, double tolerance);

/* cmocka's fail_msg, declared so that the compiler knows that it does not return. */
_Noreturn void fail_test(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
