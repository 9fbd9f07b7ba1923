#include "tests/bench/results.h"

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

static json_t *entries_of(const json_t *report)
{
    return member(report, json_object_get(report, "results") ? "results" : "kernels");
}

json_t *entry_named(const json_t *report, const char *name)
{
    return entry_with(entries_of(report), "name", name);
}

size_t count_with_status(const json_t *report, const char *status)
{
    const json_t *entries = entries_of(report);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(entries); i++)
        count += strcmp(string_at(json_array_get(entries, i), "status"), status) == 0;
    return count;
}
