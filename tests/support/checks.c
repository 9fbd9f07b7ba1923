#include "tests/support/checks.h"

#include <string.h>

json_t *loop_at(const char *profile, const char *file, int line)
{
    json_t *loops = json_object_get(shell_json("offgauge loops '%s' --format json", profile), "loops");
    for (size_t i = 0; i < json_array_size(loops); i++) {
        json_t *loop = json_array_get(loops, i);
        const char *path = json_string_value(json_object_get(loop, "file"));
        if (path && strcmp(basename(path), file) == 0 &&
            json_integer_value(json_object_get(loop, "line")) == line)
            return loop;
    }
    fail_test("%s has no loop at %s:%d", profile, file, line);
}

json_int_t iterations_at(const char *profile, const char *file, int line)
{
    return json_integer_value(json_object_get(loop_at(profile, file, line), "iterations"));
}

void assert_refused(struct outcome outcome, int status, const char *cause, const char *fix)
{
    assert_contains(outcome.err, cause);
    assert_contains(strstr(outcome.err, "  hint: "), fix);
    assert_int_equal(outcome.status, status);
    assert_string_equal(outcome.out, "");
}
