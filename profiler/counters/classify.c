#include "profiler/baseline/executable.h"
#include "profiler/counters/counters.h"

/* Every instrumented function calls it. */
static const char runtime_symbol[] = "offgauge_enter";

static enum program_kind kind_of(const char *path)
{
    struct executable program;
    if (!executable_open(path, &program))
        return PROGRAM_PLAIN;
    bool is_static = executable_is_compiled(program) && !executable_is_dynamic(program);
    bool instrumented = executable_has_symbol(program, runtime_symbol);
    executable_close(program);
    if (instrumented)
        return is_static ? PROGRAM_INSTRUMENTED_STATIC : PROGRAM_INSTRUMENTED;
    return is_static ? PROGRAM_STATIC : PROGRAM_PLAIN;
}

bool counters_classify(word_list command, enum program_kind *kind, struct error *error)
{
    struct arena arena = {0};
    struct error ignored;
    const char *path = NULL;
    bool found = process_find(&arena, command.items[0], &path, error);
    *kind = found ? kind_of(path) : PROGRAM_PLAIN;
    for (size_t i = 1; i < command.count && *kind == PROGRAM_PLAIN; i++) {
        enum program_kind other =
            process_find(&arena, command.items[i], &path, &ignored) ? kind_of(path) : PROGRAM_PLAIN;
        *kind = other == PROGRAM_STATIC ? PROGRAM_PLAIN : other;
    }
    arena_free(&arena);
    return found;
}
