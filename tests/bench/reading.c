#include "tests/bench/reading.h"

#include <stdlib.h>
#include <string.h>

int sandbox_without_gpus(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    const char *here = shell_ok("printf %%s \"$PWD\"").out;
    shell("mkdir drivers && cp /etc/OpenCL/vendors/pocl*.icd drivers");
    return setenv("CUDA_VISIBLE_DEVICES", "", 1) ||
           setenv("OCL_ICD_VENDORS", arena_format(&test_arena, "%s/drivers/", here), 1) ||
           setenv("POCL_CACHE_DIR", arena_format(&test_arena, "%s/pocl", here), 1);
}

json_t *member_at(const json_t *object, const char *path)
{
    const size_t length = strcspn(path, ".");
    json_t *member = json_object_getn(object, path, length);
    if (!member)
        fail_test("there is no member %s", path);
    return path[length] ? member_at(member, path + length + 1) : member;
}

double number_at(const json_t *object, const char *path)
{
    if (!json_is_number(member_at(object, path)))
        fail_test("%s is not a number", path);
    return json_number_value(member_at(object, path));
}

const char *text_at(const json_t *object, const char *path)
{
    const char *text = json_string_value(member_at(object, path));
    if (!text)
        fail_test("%s is not text", path);
    return text;
}

static json_t *entries_of(const json_t *report)
{
    return member_at(report, json_object_get(report, "results") ? "results" : "kernels");
}

json_t *entry_named(const json_t *report, const char *name)
{
    const json_t *entries = entries_of(report);
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (strcmp(text_at(json_array_get(entries, i), "name"), name) == 0)
            return json_array_get(entries, i);
    fail_test("there is no entry named %s", name);
}

size_t count_with_status(const json_t *report, const char *status)
{
    const json_t *entries = entries_of(report);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(entries); i++)
        count += strcmp(text_at(json_array_get(entries, i), "status"), status) == 0;
    return count;
}
