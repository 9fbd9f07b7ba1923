/* The directives that `offgauge plan` writes: what they say, that they compile, and that results stay. */
#include "tests/decide/ported.h"

#include <string.h>

#define PROGRAMS "tests/decide/programs/"

static const struct subject portable[] = {
    {"examples/cg.c", "160 4", 2},          {"examples/detector.c", "120 8", 2},
    {"examples/docking.c", "4096 16 2", 1}, {"examples/heat.c", "160 5", 1},
    {"examples/nbody.c", "4096 8 2", 1},    {"examples/sparse.c", "8000 5", 1},
    {"examples/jacobi.f90", "160 5", 2},    {PROGRAMS "clauses.c", "", 0},
    {PROGRAMS "clauses.f90", "", 0},        {PROGRAMS "fixed.f", "", 0},
};

static const struct subject *const solver = &portable[0];
static const struct subject by_hand = {PROGRAMS "by_hand.c", "", 0};

/* Compiles for a device that is the host's CPU with a memory of its own. */
#define OFFLOADING "-fopenmp -fopenmp-targets=$(uname -m)-pc-linux-gnu"

static bool can_profile(const struct subject *subject)
{
    return !subject_is_fortran(subject) || shell("command -v gfortran && offgauge-fc --version").status == 0;
}

static size_t count_of(json_t *directives, const char *kind)
{
    size_t count = 0, i;
    json_t *directive;
    json_array_foreach(directives, i, directive) count += strcmp(string_at(directive, "kind"), kind) == 0;
    return count;
}

static const char *port(const struct subject *subject, const char *options)
{
    json_t *plan = subject_plan(subject, options), *directives = plan_directives(plan);
    json_t *task;
    size_t i;
    /* An array expression that is left on the host, or an update that copies too much, changes no result. */
    json_array_foreach(plan_tasks(plan), i,
                       task) if (!strstr("not-a-loop narrow-update", string_at(task, "kind")))
        fail_test("%s %s: %s", subject->path, options, string_at(task, "text"));
    if (!subject_is_fortran(subject) && !json_is_true(member(plan, "complete")))
        fail_test("%s %s: the plan is not complete", subject->path, options);
    if (count_of(directives, "kernel") < (subject->fewest_kernels ? subject->fewest_kernels : 1))
        fail_test("%s %s: only %zu kernels", subject->path, options, count_of(directives, "kernel"));
    return subject_port(subject, directives);
}

static struct outcome run_port(const struct subject *subject, const char *compiler, const char *file)
{
    shell_ok("%s %s -lm -o ported", compiler, file);
    return shell("OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive KMP_WARNINGS=0 ./ported %s", subject->arguments);
}

static void assert_same_results(const struct subject *subject, const char *compiler, const char *options)
{
    const char *file = port(subject, options);
    struct outcome got = run_port(subject, compiler, file);
    if (got.status || strcmp(got.out, subject_profile(subject)) != 0)
        fail_test("%s with %s gave status %d and\n%s%s\nnot\n%s\nfrom\n%s", subject->path, compiler,
                  got.status, got.out, got.err, subject_profile(subject), read_text(file));
}

static void check_on_host(bool fortran)
{
    const char *compiler = fortran ? "gfortran" : "gcc -Werror=unknown-pragmas";
    for (const struct subject *subject = portable; subject < portable + ARRAY_LENGTH(portable); subject++) {
        if (subject_is_fortran(subject) != fortran)
            continue;
        if (!can_profile(subject))
            skip();
        assert_same_results(subject, arena_format(&test_arena, "%s -fopenmp -foffload=disable", compiler),
                            "--directives openmp");
        assert_same_results(subject, arena_format(&test_arena, "%s -fopenacc -foffload=disable", compiler),
                            "--directives openacc");
    }
}

static void c_directives_compile_and_keep_the_results(void **state)
{
    (void)state;
    check_on_host(false);
}

static void fortran_directives_compile_and_keep_the_results(void **state)
{
    (void)state;
    check_on_host(true);
}

/* Skips the test if there is none. Debian 12's own clang is one, with libomp-dev. */
static const char *offloading_compiler(void)
{
    static const char *const compilers[] = {"clang-14 " OFFLOADING, "clang " OFFLOADING};
    write_text("probe.c",
               "int main(void) {\nint x[1] = {0};\n#pragma omp target data map(to: x)\n{\nx[0] = 1;\n"
               "#pragma omp target update from(x)\n#pragma omp target\nx[0]++;\n}\nreturn x[0]; }\n");
    for (size_t i = 0; i < ARRAY_LENGTH(compilers); i++)
        if (shell("%s probe.c -o probe && ./probe", compilers[i]).status == 0)
            return compilers[i];
    skip();
    return NULL;
}

static void data_directives_keep_the_results_with_a_separate_memory(void **state)
{
    (void)state;
    const char *compiler = offloading_compiler();
    for (const struct subject *subject = portable; subject < portable + ARRAY_LENGTH(portable); subject++)
        if (!subject_is_fortran(subject))
            assert_same_results(subject, compiler, "");
    assert_same_results(solver, compiler, "--exclude cg.c:23");

    shell_ok("sed -i '/target update/d' %s", port(solver, ""));
    assert_string_not_equal(run_port(solver, compiler, "ported-cg.c").out, subject_profile(solver));
}

static const char *said_at(json_t *plan, json_int_t line)
{
    const char *said = "";
    json_t *item, *text;
    size_t i, j;
    json_array_foreach(plan_directives(plan), i, item) if (integer_at(item, "line") == line)
        json_array_foreach(member(item, "lines"), j, text) said =
            arena_format(&test_arena, "%s %s", said, json_string_value(text));
    json_array_foreach(plan_tasks(plan), i, item) if (integer_at(item, "place.line") == line) said =
        arena_format(&test_arena, "%s task %s", said, string_at(item, "kind"));
    return *said ? said : "nothing";
}

/* A comment "HAS text" or "LACKS text" is about the directives and tasks of the next line that has none. */
static void check_comments(const struct subject *subject)
{
    json_t *plan = subject_plan(subject, "");
    char *rest = arena_string(&test_arena, read_text(subject_file(subject)));
    LIST(const char *) pending = {0};
    size_t checked = 0;
    for (json_int_t line = 1; rest; line++) {
        const char *text = strsep(&rest, "\n"), *claim = strstr(text, "HAS ");
        if (claim || (claim = strstr(text, "LACKS "))) {
            *LIST_PUSH(&test_arena, pending) = claim;
            continue;
        }
        LIST_EACH (each, pending)
            if ((strstr(said_at(plan, line), strchr(*each, ' ') + 1) != NULL) != (**each == 'H'))
                fail_test("%s:%lld: %s, but the plan says: %s", subject->path, line, *each,
                          said_at(plan, line));
        checked += pending.count;
        pending.count = 0;
    }
    assert_true(checked >= 5);
}

static void c_loops_get_the_clauses_that_they_need(void **state)
{
    (void)state;
    check_comments(&portable[7]);
}

static void fortran_loops_get_the_clauses_that_they_need(void **state)
{
    (void)state;
    if (!can_profile(&portable[8]))
        skip();
    check_comments(&portable[8]);
}

static void what_no_directive_can_do_is_left_as_a_task(void **state)
{
    (void)state;
    check_comments(&by_hand);
    assert_true(json_is_false(member(subject_plan(&by_hand, ""), "complete")));
}

static json_t *region_of(json_t *plan, const char *array)
{
    json_t *region;
    size_t i;
    json_array_foreach(member(plan, "data.regions"), i,
                       region) if (strstr(string_at(region, "array"), array)) return region;
    fail_test("there is no region for %s", array);
}

/* Its kernel is called once before the time loop, and then inside it. */
static void an_array_with_no_directive_still_has_its_stretch_and_direction(void **state)
{
    (void)state;
    static const char *const cards[] = {"", "--set integrated=true"};
    for (size_t i = 0; i < ARRAY_LENGTH(cards); i++) {
        json_t *plan = subject_plan(&by_hand, cards[i]);
        json_t *input = region_of(plan, "weights"), *output = region_of(plan, "heights");
        assert_string_equal(string_at(input, "obstacle"), "member");
        assert_string_equal(string_at(input, "first.function"), "march");
        assert_true(json_is_true(member(input, "copied_in")) && json_is_false(member(input, "copied_back")));
        assert_true(json_is_false(member(output, "copied_in")) &&
                    json_is_true(member(output, "copied_back")));
    }
}

/* Its two grids trade places, so the directives copy both in and back, though the host reads one value. */
static void copies_that_the_estimate_lacks_are_warned_of(void **state)
{
    (void)state;
    const struct subject *heat = &portable[3];
    const char *slow_link = "--offload heat.c:10 --offload heat.c:30 --set pageable_to_device=10MB/s";
    assert_contains(string_at(subject_plan(heat, slow_link), "warnings.0"),
                    "more than the estimate's transfers");
}

static void the_solvers_one_host_loop_is_named_with_its_copies(void **state)
{
    (void)state;
    json_t *holdback = entry_at_line(subject_plan(solver, ""), "holdbacks", 32);
    assert_contains(string_at(holdback, "reason"), "repeated copies of 'residual'");
    assert_true(number_at(holdback, "transfer_seconds") > 0);
}

static void sources_that_have_moved_or_changed_give_no_directive(void **state)
{
    (void)state;
    size_t kernels = count_of(plan_directives(subject_plan(solver, "")), "kernel");
    shell_ok("mkdir moved && mv cg.c moved");
    assert_int_equal(count_of(plan_tasks(subject_plan(solver, "")), "no-source"), kernels);
    assert_int_equal(count_of(plan_directives(subject_plan(solver, "--sources moved")), "kernel"), kernels);
    shell_ok("sed 's/$/\\r/' moved/cg.c >cg.c");
    assert_int_equal(count_of(plan_directives(subject_plan(solver, "")), "kernel"), kernels);
    shell_ok("(yes '' | head -200; cat moved/cg.c) >cg.c");
    assert_int_equal(count_of(plan_tasks(subject_plan(solver, "")), "not-a-loop"), kernels);
    for (int bytes = 500; bytes < 2800; bytes += 450) {
        shell_ok("head -c %d moved/cg.c >cg.c", bytes);
        assert_true(json_is_false(member(subject_plan(solver, ""), "complete")));
    }
    shell_ok("mv moved/cg.c .");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(c_directives_compile_and_keep_the_results),
        cmocka_unit_test(fortran_directives_compile_and_keep_the_results),
        cmocka_unit_test(data_directives_keep_the_results_with_a_separate_memory),
        cmocka_unit_test(c_loops_get_the_clauses_that_they_need),
        cmocka_unit_test(fortran_loops_get_the_clauses_that_they_need),
        cmocka_unit_test(what_no_directive_can_do_is_left_as_a_task),
        cmocka_unit_test(an_array_with_no_directive_still_has_its_stretch_and_direction),
        cmocka_unit_test(copies_that_the_estimate_lacks_are_warned_of),
        cmocka_unit_test(the_solvers_one_host_loop_is_named_with_its_copies),
        cmocka_unit_test(sources_that_have_moved_or_changed_give_no_directive),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
