/* `offgauge run --baseline` on real builds. The programs mark which loops hold their time. */
#include "tests/support/profiles.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

enum { HOT_SAMPLES = 6 }; /* a hot loop runs for at least 30 ticks of its own, and a cold one for none */

static int build_profiled(void **state)
{
    sandbox_enter(state);
    setenv("OMP_NUM_THREADS", "2", 1);
    return shell("cp \"$SOURCE_DIR\"/tests/baseline/programs/* . && gcc -O2 -fPIC -c burn.c && "
                 "offgauge-cc -fopenmp shapes.c solver.c burn.o -o shapes")
        .status;
}

static struct profile profile_with_baseline(const char *program)
{
    shell_ok("offgauge run -o app.profile --baseline ./native -- ./%s", program);
    return loaded_profile("app.profile");
}

static bool is_marked(const struct node *node, const char *mark)
{
    const char *line = read_text(node->place.file);
    for (uint32_t number = 1; number < node->place.line; number++)
        line += strcspn(line, "\n") + 1;
    return memmem(line, strcspn(line, "\n"), mark, strlen(mark)) != NULL;
}

static void expect_within_parents(const struct profile *profile)
{
    LIST_EACH (node, profile->nodes) {
        double seconds = 0;
        uint64_t samples = 0;
        LIST_EACH (child, node->children) {
            seconds += profile->nodes.items[*child].cpu_seconds;
            samples += profile->nodes.items[*child].cpu_samples;
        }
        assert_true(seconds <= node->cpu_seconds * (1 + 1e-12) && samples <= node->cpu_samples);
    }
}

static void expect_marks_hold(const char *build, const char *program, size_t hot_contexts)
{
    shell_ok("%s", build);
    struct profile profile = profile_with_baseline(program);
    LIST_EACH (warning, profile.warnings) /* only a busy machine may cause one */
        assert_contains(*warning, "waited for a processor");
    assert_int_equal(profile.cpu.source, CPU_BASELINE);
    assert_string_equal(profile.cpu.program, "./native");
    expect_within_parents(&profile);
    size_t found = 0;
    for (size_t i = 1; i < profile.nodes.count; i++) {
        const struct node *node = &profile.nodes.items[i];
        bool hot = is_marked(node, " hot");
        found += hot;
        if (hot != (node->cpu_samples >= HOT_SAMPLES))
            fail_test("%s\nline %u has %d samples", build, node->place.line, (int)node->cpu_samples);
    }
    assert_int_equal(found, hot_contexts);
}

static void time_goes_to_the_hot_loops_however_c_is_built(void **state)
{
    (void)state;
    static const char *const builds[] = {
        "gcc -O2 -g shapes.c solver.c burn.o -o native",
        "gcc -O3 -g1 -no-pie -fopenmp shapes.c solver.c burn.o -o native",
        "gcc -O2 -g -flto shapes.c solver.c burn.o -o native",
        "gcc -O0 -gdwarf-4 shapes.c solver.c burn.o -o native",
        CLANG " -O3 -gline-tables-only shapes.c solver.c burn.o -o native",
        CLANG " -O2 -g -gsplit-dwarf -c shapes.c solver.c && gcc shapes.o solver.o burn.o -o native",
        "gcc -O2 -g -shared -fPIC solver.c burn.o -o libsolver.so && "
        "gcc -O2 -g shapes.c ./libsolver.so -o native",
        "mkdir 'a copy' && cp shapes.c solver.c 'a copy' && cd 'a copy' && "
        "gcc -O2 -g shapes.c solver.c ../burn.o -o ../native",
        "gcc -O2 -g -ffile-prefix-map=\"$PWD\"=/absent shapes.c solver.c burn.o -o native",
    };
    for (size_t i = 0; i < ARRAY_LENGTH(builds); i++)
        expect_marks_hold(builds[i], "shapes", 7);
}

static void time_goes_through_templates_and_lambdas(void **state)
{
    (void)state;
    shell_ok("offgauge-c++ lambdas.cpp burn.o -o lambdas");
    expect_marks_hold("g++ -O2 -g lambdas.cpp burn.o -o native", "lambdas", 4);
}

static void time_goes_to_fortran_loops(void **state)
{
    (void)state;
    shell_ok("offgauge-fc continued.f90 burn.o -o continued");
    expect_marks_hold("gfortran -O2 -g -fopenmp continued.f90 burn.o -o native", "continued", 3);
}

static void time_goes_to_threads_children_and_sleeps(void **state)
{
    (void)state;
    shell_ok("offgauge-cc workers.c burn.o -o workers");
    expect_marks_hold("gcc -O2 -g workers.c burn.o -o native", "workers", 3);
}

static void expect_warning(const struct profile *profile, const char *part)
{
    assert_int_equal(profile->warnings.count, 1);
    assert_contains(profile->warnings.items[0], part);
}

static void another_program_gives_no_times(void **state)
{
    (void)state;
    shell_ok("g++ -O2 -g lambdas.cpp burn.o -o native");
    struct profile profile = profile_with_baseline("shapes");
    expect_warning(&profile, "no line information for");
    assert_int_equal(profile.cpu.source, CPU_UNKNOWN);
}

static void a_build_older_than_its_source_is_named(void **state)
{
    (void)state;
    shell_ok("gcc -O2 -g shapes.c solver.c burn.o -o native && touch -d yesterday native");
    struct profile profile = profile_with_baseline("shapes");
    expect_warning(&profile, "shapes.c was changed after the native program was built");
}

static void the_profiled_build_is_refused_as_a_baseline(void **state)
{
    (void)state;
    struct outcome outcome = shell("offgauge run --baseline ./shapes -- ./shapes");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "built with offgauge-cc");
    assert_string_equal(outcome.out, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_goes_to_the_hot_loops_however_c_is_built),
        cmocka_unit_test(time_goes_through_templates_and_lambdas),
        cmocka_unit_test(time_goes_to_fortran_loops),
        cmocka_unit_test(time_goes_to_threads_children_and_sleeps),
        cmocka_unit_test(another_program_gives_no_times),
        cmocka_unit_test(a_build_older_than_its_source_is_named),
        cmocka_unit_test(the_profiled_build_is_refused_as_a_baseline),
    };
    return cmocka_run_group_tests(tests, build_profiled, sandbox_leave);
}
