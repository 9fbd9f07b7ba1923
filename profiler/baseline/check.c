/* What can be known about a native program before it runs. */
#include "profiler/baseline/baseline.h"

#include "profiler/baseline/executable.h"
#include "profiler/baseline/module.h"
#include "profiler/baseline/recording.h"

#include <errno.h>
#include <string.h>

/* A program that needs one of these libraries is not a native build. */
static const struct {
    const char *pattern, *message, *hint;
} refused_libraries[] = {
    {"*liboffgauge-runtime.so*",
     "the baseline was built with offgauge-cc, so its times would be those of tracing",
     "build the same source again with your usual compiler, as in 'cc -O2 -g', and give that to --baseline"},
    {"lib[at]san.so*", "the baseline was built with a sanitizer, which slows it and allows no sampler",
     "build it without -fsanitize"},
};

static bool refuse(struct error *error, const char *path, const char *message, const char *hint)
{
    error_in(error, path, "%s", message);
    return error_hint(error, "%s", hint);
}

static bool check_linking(struct executable program, const char *path, struct error *error)
{
    if (!executable_is_compiled(program))
        return refuse(error, path, "the baseline is not a compiled program",
                      "give --baseline the program itself, not a script that starts it");
    if (!executable_is_dynamic(program))
        return refuse(error, path,
                      "the baseline is not a dynamically linked program, so no sampler can be loaded",
                      "link it as a program, without -static");
    for (size_t i = 0; i < ARRAY_LENGTH(refused_libraries); i++)
        if (executable_needs_library(program, refused_libraries[i].pattern))
            return refuse(error, path, refused_libraries[i].message, refused_libraries[i].hint);
    return true;
}

static bool check_file(const char *path, struct error *error)
{
    struct executable program;
    if (!executable_open(path, &program)) {
        error_in(error, path, "cannot read the baseline: %s", strerror(errno));
        return error_hint(error, "its line information is needed, so allow reading it with chmod +r");
    }
    bool usable = check_linking(program, path, error);
    executable_close(program);
    return usable;
}

static bool check_lines(struct arena *arena, const char *path, struct error *error)
{
    struct module *module = module_open(arena, path);
    module_close(module);
    return module ||
           refuse(error, path, "the baseline has no line information, so its time cannot be given to loops",
                  "add -g to its usual options, which does not slow it, and do not strip it");
}

bool baseline_check(const char *program, struct error *error)
{
    struct arena arena = {0};
    const char *path = NULL, *sampler = NULL;
    bool usable = process_find(&arena, program, &path, error) && check_file(path, error) &&
                  check_lines(&arena, path, error) && recording_find_sampler(&arena, &sampler, error);
    arena_free(&arena);
    return usable;
}
