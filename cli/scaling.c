#include "cli/scaling.h"

#include "profile/scale/ladder.h"
#include "profile/store.h"

#include <string.h>

bool scaling_load_runs(struct invocation *call, word_list paths, struct scale_request *request)
{
    if (paths.count > RUN_LIMIT) {
        error_set(&call->error, "%zu profiles were given, and the limit is %d", paths.count, RUN_LIMIT);
        return error_hint(&call->error, "four sizes of each parameter are enough");
    }
    struct scale_run *runs = ARENA_NEW(call->arena, struct scale_run, paths.count);
    struct profile *profiles = ARENA_NEW(call->arena, struct profile, paths.count);
    for (size_t i = 0; i < paths.count; i++) {
        if (!profile_load(call->arena, paths.items[i], &profiles[i], &call->error))
            return false;
        runs[i] = (struct scale_run){paths.items[i], &profiles[i]};
    }
    request->runs = runs;
    request->run_count = paths.count;
    return true;
}

bool scaling_parse_size(struct invocation *call, word_list texts, struct scale_request *request)
{
    struct parameter *size = ARENA_NEW(call->arena, struct parameter, texts.count);
    for (size_t i = 0; i < texts.count; i++) {
        const char *text = texts.items[i], *equals = strchr(text, '=');
        if (!equals || equals == text ||
            !units_parse(equals + 1, QUANTITY_NUMBER, &size[i].value, &call->error)) {
            error_set(&call->error, "--to '%s' is not a name and a number", text);
            return error_hint(&call->error, "write it as in --to n=8192 or --to cells=1e9");
        }
        size[i].name = arena_format(call->arena, "%.*s", (int)(equals - text), text);
        if (parameter_find(size, i, size[i].name)) {
            error_set(&call->error, "--to %s is given twice", size[i].name);
            return error_hint(&call->error, "one profile has one size; scale again for another");
        }
    }
    request->size = size;
    request->size_count = texts.count;
    return true;
}
