#include "tests/support/support.h"

#include "base/file.h"

#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

struct arena test_arena;
static const char *sandbox;
static json_t *parsed;

int sandbox_enter(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR"), *path = getenv("PATH");
    sandbox = mkdtemp(arena_format(&test_arena, "%s/offgauge-test-XXXXXX", temporary ? temporary : "/tmp"));
    if (!sandbox || chdir(sandbox) != 0)
        return -1;
    parsed = json_array();
    setenv("PATH", arena_format(&test_arena, "%s/bin:%s", BUILD_DIR, path ? path : ""), 1);
    return setenv("SOURCE_DIR", SOURCE_DIR, 1);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int sandbox_leave(void **state)
{
    (void)state;
    int failed = chdir("/") || nftw(sandbox, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    json_decref(parsed);
    arena_free(&test_arena);
    return failed;
}

void fail_test(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort();
}

__attribute__((format(printf, 2, 0))) static struct outcome run(bool must_succeed, const char *format,
                                                                va_list arguments)
{
    char line[16384];
    vsnprintf(line, sizeof line, format, arguments);
    const char *out = arena_format(&test_arena, "%s/.out", sandbox);
    const char *err = arena_format(&test_arena, "%s/.err", sandbox);
    // NOLINTNEXTLINE(bugprone-command-processor): the tests type commands as users do
    int status = system(arena_format(&test_arena, "(%s\n) </dev/null >'%s' 2>'%s'", line, out, err));
    struct outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                              read_text(out), read_text(err)};
    if (must_succeed && outcome.status != 0)
        fail_test("%s\nexited with %d:\n%s%s", line, outcome.status, outcome.out, outcome.err);
    return outcome;
}

struct outcome shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run(false, format, arguments);
    va_end(arguments);
    return outcome;
}

struct outcome shell_ok(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run(true, format, arguments);
    va_end(arguments);
    return outcome;
}

json_t *shell_json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct outcome outcome = run(true, format, arguments);
    va_end(arguments);
    json_error_t error;
    json_t *value = json_loads(outcome.out, JSON_REJECT_DUPLICATES, &error);
    if (!value)
        fail_test("not JSON (%s):\n%s", error.text, outcome.out);
    json_array_append_new(parsed, value);
    return value;
}

void write_text(const char *path, const char *text)
{
    struct error error;
    if (!file_write(path, (struct bytes){text, strlen(text)}, &error))
        fail_test("%s: %s", path, error.message);
}

const char *read_text(const char *path)
{
    struct error error;
    struct bytes contents;
    if (!file_read(&test_arena, path, (size_t)1 << 28, &contents, &error))
        fail_test("%s: %s", path, error.message);
    return contents.data;
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_test("expected \"%s\" in:\n%s", part, text ? text : "(null)");
}

void assert_near(double got, double expected, double tolerance)
{
    if (!(fabs(got - expected) <= tolerance * fabs(expected)))
        fail_test("got %g, expected %g within %g %%", got, expected, 100 * tolerance);
}
