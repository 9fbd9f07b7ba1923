#include "tests/counters/counting.h"

#include <stdlib.h>

int build_marked_program(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    return shell_ok("gcc -O1 -g -fopenmp " HERE "/programs/marked.c -o marked " WITH_MARKERS).status;
}

json_t *region_in(const char *profile, const char *name)
{
    return entry_with(report_field(profile, "loops"), "region", name);
}

const char *problem_of(const char *profile, const char *counter)
{
    return string_at(
        entry_with(json_object_get(report_field(profile, "counters"), "sources"), "name", counter),
        "problem");
}

const char *warnings_of(const char *profile)
{
    char *dumped = json_dumps(report_field(profile, "warnings"), 0);
    const char *text = arena_string(&test_arena, dumped);
    free(dumped);
    return text;
}

json_t *kernels_of(const char *profile, const char *options)
{
    json_t *report = shell_json("offgauge project %s -t h100 %s --format json", profile, options);
    return json_object_get(json_array_get(json_object_get(report, "projections"), 0), "kernels");
}

void assert_unknown(const json_t *object, const char *key)
{
    if (!json_is_null(json_object_get(object, key)))
        fail_test("%s is not null", key);
}
