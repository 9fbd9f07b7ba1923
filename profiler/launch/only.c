#include "profiler/launch/only.h"

#include "base/suggest.h"
#include "profile/parts.h"

#include <stdlib.h>
#include <string.h>

bool only_check(word_list names, struct error *error)
{
    LIST_EACH (name, names)
        if (!**name || strchr(*name, '\n')) {
            error_set(error, "--only needs a name that is not empty and has no line break");
            return error_hint(error, "write it as in --only solve or --only heat.c:12");
        }
    return true;
}

static const char *joined(struct arena *arena, word_list names, const char *separator)
{
    const char *text = names.items[0];
    for (size_t i = 1; i < names.count; i++)
        text = arena_format(arena, "%s%s%s", text, separator, names.items[i]);
    return text;
}

const char *only_setting(struct arena *arena, word_list names)
{
    LIST_OWN(arena, names);
    LIST_EACH (name, names) /* the runtime compares the endings of paths */
        while (strncmp(*name, "./", 2) == 0 || strncmp(*name, "../", 3) == 0)
            *name = strchr(*name, '/') + 1;
    return names.count ? arena_format(arena, ONLY_VARIABLE "=%s", joined(arena, names, "\n")) : ONLY_VARIABLE;
}

static bool has_function(const struct profile *profile, const char *name, struct suggestion *nearest)
{
    for (size_t i = 1; i < profile->nodes.count; i++) {
        const struct node *node = &profile->nodes.items[i];
        suggestion_offer(nearest, node->place.function);
        LIST_EACH (call, node->path) {
            suggestion_offer(nearest, call->function);
            if (strcmp(call->function, name) == 0)
                return true;
        }
        bool marked = node->marked_by && *node->marked_by;
        if (marked)
            suggestion_offer(nearest, node->marked_by);
        if (strcmp(node->place.function, name) == 0 || (marked && strcmp(node->marked_by, name) == 0))
            return true;
    }
    return false;
}

/* The nearest line of the same file, or else the most alike place. */
static bool has_loop(struct arena *arena, const struct profile *profile, const char *file, long line,
                     struct suggestion *nearest)
{
    const struct place *closest = NULL;
    for (size_t i = 1; i < profile->nodes.count; i++) {
        const struct place *place = &profile->nodes.items[i].place;
        if (!path_ends_with(place->file, file))
            suggestion_offer(nearest, arena_format(arena, "%s:%u", basename(place->file), place->line));
        else if (!closest || labs(place->line - line) < labs(closest->line - line))
            closest = place;
    }
    if (closest)
        nearest->best = arena_format(arena, "%s:%u", file, closest->line);
    return closest && closest->line == line;
}

static bool has_name(struct arena *arena, const struct profile *profile, const char *name,
                     struct suggestion *nearest)
{
    const char *colon = strrchr(name, ':');
    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return has_function(profile, name, nearest);
    return has_loop(arena, profile, arena_format(arena, "%.*s", (int)(colon - name), name),
                    strtol(colon + 1, NULL, 10), nearest);
}

void only_describe(struct arena *arena, word_list names, struct profile *profile)
{
    if (!names.count)
        return;
    *LIST_PUSH(arena, profile->warnings) = arena_format(
        arena,
        "collection was limited to %s: other loops are counted and timed but not traced, so they are never "
        "offloaded, and copies that they would cause may be missing",
        joined(arena, names, ", "));
    LIST_EACH (name, names) {
        struct suggestion nearest = {.typed = *name};
        if (has_name(arena, profile, *name, &nearest))
            continue;
        *LIST_PUSH(arena, profile->warnings) = arena_format(
            arena, "error: --only '%s' names no loop that ran and no function or region that led to one; %s",
            *name,
            nearest.best ? arena_format(arena, "did you mean %s?", nearest.best)
                         : "'offgauge loops' lists the loops and their functions");
    }
}
