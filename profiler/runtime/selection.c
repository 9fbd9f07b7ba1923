#include "profiler/runtime/selection.h"

#include <stdlib.h>

static bool names_loop(const char *name, size_t length, const struct place *place)
{
    const char *colon = memrchr(name, ':', length);
    char *end = NULL;
    if (!colon || strtoul(colon + 1, &end, 10) != place->line || end != name + length)
        return false;
    size_t wanted = (size_t)(colon - name), whole = strlen(place->file);
    return wanted <= whole && memcmp(place->file + whole - wanted, name, wanted) == 0 &&
           (wanted == whole || place->file[whole - wanted - 1] == '/');
}

static bool is_word(const char *name, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(word, name, length) == 0;
}

bool selection_names(const char *names, const char *region)
{
    for (const char *name = names; name && *name; name += *name == '\n') {
        size_t length = strcspn(name, "\n");
        if (is_word(name, length, region))
            return true;
        name += length;
    }
    return false;
}

static bool is_named(const char *names, const struct place *place, bool is_loop)
{
    for (const char *name = names; *name; name += *name == '\n') {
        size_t length = strcspn(name, "\n");
        if (is_word(name, length, place->function))
            return true;
        if (is_loop && names_loop(name, length, place))
            return true;
        name += length;
    }
    return false;
}

static bool path_is_named(const char *names, const struct place *path, uint32_t count, bool for_loop)
{
    for (uint32_t i = 0; i < count; i++)
        if (is_named(names, &path[i], for_loop))
            return true;
    return false;
}

bool selection_includes(const char *names, const struct loop *loop)
{
    bool shown_at_call = is_system_header(loop->site->place.file);
    if (!names || loop->parent->selected || is_named(names, &loop->site->place, true) ||
        path_is_named(names, loop->site->path, loop->site->path_count, shown_at_call))
        return true;
    for (const struct call *call = loop->context->caller; call->site && call->owner == loop->parent;
         call = call->context->caller)
        if (path_is_named(names, call->site->path, call->site->path_count, shown_at_call))
            return true;
    return false;
}
