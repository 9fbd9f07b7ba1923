/* Which file and line of the profile a position in the native build stands for. */
#include "profiler/baseline/sources.h"
#include "profiler/baseline/statements.h"
#include "tests/support/support.h"

#include <unistd.h>

static void lines_map_to_their_statement(void **state)
{
    (void)state;
    static const struct {
        const char *path, *text;
        uint32_t lines[8];
    } cases[] = {
        {"a.c", "f();\n#pragma omp parallel for\n\n// why\nfor (;;)\n", {1, 5, 3, 4, 5}},
        {"a.c", "#pragma omp for \\\r\n  collapse(2)\r\n#endif\r\nfor (;;)\r\n", {4, 4, 3, 4}},
        {"a.c", "#pragma omp parallel private(format)\nf();\n_Pragma(\"omp simd\")\nfor (;;)", {1, 2, 4, 4}},
        {"a.c", "x = a &\n  b;\n#pragma omp for\n", {1, 2, 3}},
        {"a.F90",
         "!$OMP PARALLEL DO &\n!$OMP PRIVATE(i)\ndo i = 1, n\nx = 1\nend do\n!$omp end parallel do\n",
         {3, 3, 3, 4, 4, 4}},
        {"a.f90",
         "x = a + & ! why\n! more\n  b + &\n  c\nprint *, '& !'\ny = 1 ! &\nz = 2\n",
         {1, 2, 1, 1, 5, 6, 7}},
        {"a.f",
         "C$OMP DO\n      DO 10 I=1,N\n      X = A +\nC    why\n     &  B\n   10 CONTINUE\n",
         {2, 2, 3, 4, 3, 6}},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        index_list map = statements_map(&test_arena, cases[i].path, cases[i].text);
        for (uint32_t line = 1; cases[i].lines[line - 1]; line++)
            if (map.items[line] != cases[i].lines[line - 1])
                fail_test("case %zu: line %u maps to %u", i, line, map.items[line]);
    }
}

static const char *here(const char *path)
{
    char folder[PATH_MAX];
    return *path == '/' ? path : arena_format(&test_arena, "%s/%s", getcwd(folder, sizeof folder), path);
}

static void files_are_known_under_other_names(void **state)
{
    (void)state;
    enum { SOLVER, ONE_UTIL, OTHER_UTIL };
    static const char *const profiled[] = {"build/../src/solver.c", "/absent/one/util.c",
                                           "/absent/other/util.c", "src/./solver.c"};
    static const struct {
        const char *path;
        uint32_t file;
    } cases[] = {
        {"src/solver.c", SOLVER},        {"link/solver.c", SOLVER},
        {"copy/solver.c", SOLVER},       {"/elsewhere/solver.c", SOLVER},
        {"edited/solver.c", NO_SOURCE},  {"src/resolver.c", NO_SOURCE},
        {"/moved/one/util.c", ONE_UTIL}, {"/moved/other/obj/..//util.c", OTHER_UTIL},
        {"/moved/util.c", NO_SOURCE},
    };
    shell_ok(
        "mkdir src build copy edited && ln -s src link && seq 9 >src/solver.c && cp src/solver.c copy && "
        "seq 10 >edited/solver.c");
    struct profile profile = {0};
    LIST_PUSH(&test_arena, profile.nodes)->place.file = "";
    for (size_t i = 0; i < ARRAY_LENGTH(profiled); i++)
        LIST_PUSH(&test_arena, profile.nodes)->place.file = here(profiled[i]);
    struct sources sources = sources_open(&test_arena, &profile);
    assert_int_equal(sources.files.count, 3);
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        if (sources_site(&sources, (struct source_position){here(cases[i].path), 1, 1}).file != cases[i].file)
            fail_test("%s is taken for another file", cases[i].path);
    assert_int_equal(sources_site(&sources, (struct source_position){"./one/util.c", 1, 1}).file, ONE_UTIL);
    sources_close(&sources);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_map_to_their_statement),
        cmocka_unit_test(files_are_known_under_other_names),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
