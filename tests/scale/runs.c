#include "tests/scale/runs.h"

#include <string.h>

static void build_program(const char *name)
{
    shell_ok("[ -e %s ] || offgauge-cc -O2 \"$SOURCE_DIR\"/tests/scale/programs/%s.c -lm -o %s", name, name,
             name);
}

static const char *profile_size(const char *name, char *size)
{
    const char *path = arena_format(&test_arena, "%s-%s.profile", name, size), *options = "", *arguments = "";
    char *rest = NULL;
    for (char *word = strtok_r(size, ",", &rest); word; word = strtok_r(NULL, ",", &rest)) {
        options = arena_format(&test_arena, "%s --param %s", options, word);
        arguments = arena_format(&test_arena, "%s %s", arguments, strchr(word, '=') + 1);
    }
    shell_ok("[ -e %s ] || offgauge run --exhaustive -o %s %s -- ./%s %s", path, path, options, name,
             arguments);
    return path;
}

const char *profile_sizes(const char *name, const char *sizes)
{
    const char *paths = "";
    char *rest = NULL;
    build_program(name);
    for (char *size = strtok_r(arena_string(&test_arena, sizes), " ", &rest); size;
         size = strtok_r(NULL, " ", &rest))
        paths = arena_format(&test_arena, "%s%s%s", paths, *paths ? " " : "", profile_size(name, size));
    return paths;
}

int marked_line(const char *name, const char *mark)
{
    const char *source =
        read_text(arena_format(&test_arena, "%s/tests/scale/programs/%s.c", SOURCE_DIR, name));
    const char *found = strstr(source, arena_format(&test_arena, "LOOP:%s ", mark));
    assert_non_null(found);
    int line = 1;
    for (const char *at = source; at < found; at++)
        line += *at == '\n';
    return line;
}
