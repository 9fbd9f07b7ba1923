/* Profiles each program in both modes and checks the answers in its comments: see expectations.h.
 * Given the absolute path of a source file, checks that one alone. */
#include "tests/profiler/expectations.h"

struct program {
    const char *source;
    const char *traced, *plain; /* other C files, compiled with and without the wrapper */
    const char *flags;
};

static const struct program programs[] = {
    {.source = "control.c"},
    {.source = "footprints.c"},
    {.source = "dependences.c"},
    {.source = "scalars.c"},
    {.source = "updates.c"},
    {.source = "extremes.c"},
    {.source = "scratch.c"},
    {.source = "patterns.c"},
    {.source = "operations.c"},
    {.source = "long.c"},
    {.source = "shapes.c"},
    {.source = "jumps.c"},
    {.source = "openmp.c", .flags = "-fopenmp"},
    {.source = "field_reports.c", .flags = "-fopenmp"},
    {.source = "classes.cpp"},
    {.source = "modules.f90"},
    {.source = "assignments.f90"},
    {.source = "components.f90"},
    {.source = "algebra.c", .plain = "routines.c"},
    {.source = "calls.c", .traced = "callees.c", .plain = "library.c"},
};

static const char *path_of(const char *name)
{
    return name[0] == '/' ? name : arena_format(&test_arena, "%s/%s", PROGRAMS_DIR, name);
}

static void answers_hold(void **state)
{
    const struct program *program = *state;
    if (program->traced)
        shell_ok("offgauge-cc -c '%s' -o traced.o", path_of(program->traced));
    if (program->plain)
        plain_compile(path_of(program->plain), "plain.o");
    program_build(path_of(program->source),
                  arena_format(&test_arena, "%s %s %s", program->traced ? "traced.o" : "",
                               program->plain ? "plain.o" : "", program->flags ? program->flags : ""));
    size_t missed = 0;
    for (enum mode mode = 0; mode < MODE_COUNT; mode++) {
        struct run run = program_run(mode);
        missed += expectations_missed(&run, path_of(program->source), mode);
        if (program->traced)
            missed += expectations_missed(&run, path_of(program->traced), mode);
    }
    assert_int_equal(missed, 0);
}

static struct CMUnitTest test_of(const struct program *program)
{
    return (struct CMUnitTest){program->source, answers_hold, .initial_state = (void *)program};
}

int main(int count, char **arguments)
{
    if (count == 2 && arguments[1][0] == '/') {
        const struct program given = {.source = arguments[1]};
        const struct CMUnitTest one[] = {test_of(&given)};
        return cmocka_run_group_tests(one, sandbox_enter, sandbox_leave);
    }
    if (count == 2)
        cmocka_set_test_filter(arguments[1]);
    struct CMUnitTest tests[ARRAY_LENGTH(programs)];
    for (size_t i = 0; i < ARRAY_LENGTH(programs); i++)
        tests[i] = test_of(&programs[i]);
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
