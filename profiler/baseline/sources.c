#include "profiler/baseline/sources.h"

#include "base/file.h"
#include "profiler/baseline/statements.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <uthash.h>

enum { LARGEST_SOURCE_BYTES = 64 << 20 };

struct source_alias {
    uint32_t file;
    UT_hash_handle hh; /* keyed by the path as it was given */
};

/* Without ".", ".." or doubled slashes, and without links where the file exists. */
static const char *canonical_path(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (*path == '/' && realpath(path, resolved))
        return arena_string(arena, resolved);
    char *rest = arena_string(arena, path), *tidy = arena_alloc(arena, strlen(path) + 2, 1), *end = tidy;
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0 && end > tidy)
            *(end = strrchr(tidy, '/')) = '\0';
        else if (*part && strcmp(part, ".") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    }
    return *path != '/' && *tidy ? tidy + 1 : tidy;
}

static index_list read_statements(struct arena *arena, const char *path)
{
    struct arena scratch = {0};
    struct stat status;
    struct bytes text;
    struct error unreadable;
    index_list statements = {0};
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        file_read(&scratch, path, LARGEST_SOURCE_BYTES, &text, &unreadable))
        statements = statements_map(arena, path, text.data);
    arena_free(&scratch);
    return statements;
}

/* How many whole names the two paths end with in common. */
static int common_ending(const char *a, const char *b)
{
    size_t left = strlen(a), right = strlen(b);
    int names = 0;
    for (; left && right && a[left - 1] == b[right - 1]; left--, right--)
        names += a[left - 1] == '/';
    bool at_name_start = (!left || a[left - 1] == '/') && (!right || b[right - 1] == '/');
    return names + at_name_start;
}

static uint32_t find_same(const struct sources *sources, const char *path)
{
    for (uint32_t i = 0; i < sources->files.count; i++)
        if (strcmp(sources->files.items[i].path, path) == 0)
            return i;
    return NO_SOURCE;
}

static uint32_t find_copy(const struct sources *sources, const char *path)
{
    uint32_t best = NO_SOURCE;
    int longest = 0;
    for (uint32_t i = 0; i < sources->files.count; i++) {
        int names = common_ending(sources->files.items[i].path, path);
        if (names >= longest)
            best = names > longest ? i : NO_SOURCE;
        longest = names > longest ? names : longest;
    }
    if (best == NO_SOURCE)
        return best;
    size_t lines = sources->files.items[best].statements.count;
    size_t copy_lines = read_statements(sources->arena, path).count;
    return lines && copy_lines && lines != copy_lines ? NO_SOURCE : best;
}

static uint32_t add_file(struct sources *sources, const char *path)
{
    *LIST_PUSH(sources->arena, sources->files) =
        (struct source_file){path, read_statements(sources->arena, path)};
    return (uint32_t)sources->files.count - 1;
}

static uint32_t identify(struct sources *sources, const char *name, bool in_profile)
{
    if (!name || !*name)
        return NO_SOURCE;
    struct source_alias *alias = NULL;
    size_t length = strlen(name);
    HASH_FIND(hh, sources->aliases, name, length, alias);
    if (alias)
        return alias->file;
    const char *path = canonical_path(sources->arena, name), *key = arena_string(sources->arena, name);
    alias = ARENA_NEW(sources->arena, struct source_alias, 1);
    if ((alias->file = find_same(sources, path)) == NO_SOURCE)
        alias->file = in_profile ? add_file(sources, path) : find_copy(sources, path);
    HASH_ADD_KEYPTR(hh, sources->aliases, key, length, alias);
    return alias->file;
}

struct sources sources_open(struct arena *arena, const struct profile *profile)
{
    struct sources sources = {.arena = arena};
    for (size_t i = 1; i < profile->nodes.count; i++) {
        identify(&sources, profile->nodes.items[i].place.file, true);
        LIST_EACH (call, profile->nodes.items[i].path)
            identify(&sources, call->file, true);
    }
    return sources;
}

void sources_close(struct sources *sources)
{
    HASH_CLEAR(hh, sources->aliases);
}

struct site sources_site(struct sources *sources, struct source_position position)
{
    struct site site = {identify(sources, position.file, false), (uint32_t)position.line,
                        (uint32_t)position.column};
    if (site.file == NO_SOURCE)
        return site;
    index_list statements = sources->files.items[site.file].statements;
    if (site.line < statements.count && statements.items[site.line] != site.line)
        return (struct site){site.file, statements.items[site.line], 0};
    return site;
}
