/* The wrappers as build systems use them. Every profile's counts are those of the sources below. */
#include "tests/support/checks.h"

#include <string.h>

static const char *const files[][2] = {
    {"fill.c", "void fill(int n, double *x) {\n"
               "    for (int i = 0; i < n; i++) x[i] = i;\n"
               "}\n"},
    {"total.c", "double total(int n, const double *x) {\n"
                "    double sum = 0;\n"
                "    for (int i = 0; i < n; i++) sum += x[i];\n"
                "    return sum;\n"
                "}\n"},
    {"main.c", "#include <stdio.h>\n"
               "void fill(int n, double *x);\n"
               "double total(int n, const double *x);\n"
               "int main(void) {\n"
               "    static double x[100];\n"
               "    fill(100, x);\n"
               "    return printf(\"%.0f\\n\", total(50, x)) < 0;\n"
               "}\n"},
    {"Makefile", "app: main.o libfill.a libtotal.so\n"
                 "\t$(CC) $(CFLAGS) -Wl,--as-needed -o $@ main.o -L. -lfill -ltotal -Wl,-rpath,$(CURDIR)\n"
                 "libfill.a: fill.o\n"
                 "\t$(AR) rcs $@ $^\n"
                 "libtotal.so: total.c\n"
                 "\t$(CC) $(CFLAGS) -fPIC -shared -Wl,--no-undefined -o $@ $^\n"},
    {"threads.cpp", "#include <cstdio>\n"
                    "#include <omp.h>\n"
                    "#include <vector>\n"
                    "int main() {\n"
                    "    std::vector<double> x(300, 1);\n"
                    "    int chunk = 4;\n"
                    "    double sum = 0;\n"
                    "#pragma omp parallel for reduction(+ : sum) schedule(dynamic, chunk)\n"
                    "    for (int i = 0; i < 300; i++) sum += x[i];\n"
                    "    std::printf(\"%.0f on %d, %d\\n\", sum, omp_get_max_threads(), _OPENMP);\n"
                    "}\n"},
    {"threads.f90", "program threads\n"
                    "!$  use omp_lib\n"
                    "    integer :: i, count = 0\n"
                    "    integer, external :: declared_by_hand\n"
                    "    real(8) :: x(200)\n"
                    "!$  count = omp_get_max_threads()\n"
                    "!$omp parallel do\n"
                    "    do i = 1, 200\n"
                    "        x(i) = i\n"
                    "    end do\n"
                    "    print '(i0, 1x, i0, 1x, i0)', int(x(200)), count, declared_by_hand()\n"
                    "end\n"},
    {"other.f90", "integer function declared_by_hand()\n"
                  "    integer, external :: omp_get_team_size\n"
                  "    declared_by_hand = omp_get_team_size(0)\n"
                  "end\n"},
    {"CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\n"
                       "project(app C CXX)\n"
                       "include(CheckFunctionExists)\n"
                       "check_function_exists(puts HAVE_PUTS)\n"
                       "check_function_exists(no_such_function HAVE_NONSENSE)\n"
                       "if(NOT HAVE_PUTS OR HAVE_NONSENSE)\n"
                       "  message(FATAL_ERROR \"wrong answers to probes\")\n"
                       "endif()\n"
                       "find_package(OpenMP REQUIRED COMPONENTS CXX)\n"
                       "add_compile_options(-Wall -Werror)\n"
                       "add_library(fill STATIC fill.c)\n"
                       "add_library(total SHARED total.c)\n"
                       "add_executable(app main.c)\n"
                       "target_link_libraries(app fill total)\n"
                       "add_executable(threads threads.cpp)\n"
                       "target_link_libraries(threads OpenMP::OpenMP_CXX)\n"},
};

static int write_project(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    for (size_t i = 0; i < ARRAY_LENGTH(files); i++)
        write_text(files[i][0], files[i][1]);
    return 0;
}

static void check_app(const char *program)
{
    assert_string_equal(shell_ok("%s", program).out, "1225\n"); /* 0 + ... + 49 */
    assert_string_equal(shell_ok("offgauge run -o p -- %s", program).out, "1225\n");
    assert_int_equal(iterations_at("p", "fill.c", 2), 100);
    assert_int_equal(iterations_at("p", "total.c", 3), 50);
    assert_int_equal(json_integer_value(json_object_get(loop_at("p", "total.c", 3), "bytes_loaded")), 400);
}

static void make_builds_it_whatever_the_flags(void **state)
{
    (void)state;
    static const char *const flags[] = {"-O0 -g0", "-Ofast -flto -gline-tables-only"};
    for (size_t i = 0; i < ARRAY_LENGTH(flags); i++) {
        assert_string_equal(shell_ok("make -B CC=offgauge-cc CFLAGS='-Wall -Werror %s'", flags[i]).err, "");
        check_app("./app");
    }
}

static void cmake_configures_and_builds_it(void **state)
{
    (void)state;
    shell_ok("CC=offgauge-cc CXX=offgauge-c++ cmake -B out -DCMAKE_BUILD_TYPE=Release && cmake --build out");
    check_app("out/app");
    assert_string_equal(shell_ok("OMP_NUM_THREADS=4 offgauge run -o p out/threads").out,
                        "300 on 1, 201511\n");
    assert_int_equal(iterations_at("p", "threads.cpp", 9), 300);
}

static void other_ways_to_link_keep_the_counts(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "offgauge-cc -static main.c fill.c total.c -o app",
        "offgauge-cc -r fill.c total.c -o both.o && offgauge-cc both.o main.c -s -Wl,--gc-sections -o app",
        ("ln -sf \"$(command -v offgauge-cc)\" cc && "
         "echo \"-O0 fill.c total.c\" >'with space' && ./cc '@with space' -o app -x c - <main.c"),
    };
    for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
        shell_ok("rm -f app && %s", commands[i]);
        check_app("./app");
    }
}

static void questions_are_answered_without_noise(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--version", "clang version"},      {"-v 2>&1", "clang version"},
        {"-Werror -E fill.c", "x[i] = i"},   {"-Werror -MM fill.c", "fill.o: fill.c"},
        {"-Werror -S -o - fill.c", "fill:"}, {"-Werror -Ofast -dM -E - ", "__FAST_MATH__"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct outcome outcome = shell_ok("offgauge-cc %s", cases[i][0]);
        assert_contains(outcome.out, cases[i][1]);
        assert_string_equal(outcome.err, "");
    }
    assert_int_equal(shell("echo 'not C' | offgauge-cc -c -x c - -o bad.o").status, 1);
}

static void a_command_too_long_for_exec_still_works(void **state)
{
    (void)state;
    shell_ok("yes -- \"-L/$(printf %%0200d 0)\" | head -n 40000 >long");
    assert_contains(shell_ok("offgauge-cc @long -Qunused-arguments -E fill.c").out, "x[i] = i");
}

static void a_copied_wrapper_says_what_it_lacks(void **state)
{
    (void)state;
    assert_refused(shell("mkdir bin && cp \"$(command -v offgauge-cc)\" bin && bin/offgauge-cc -c fill.c"), 1,
                   "offgauge-pass.so", "link to it");
}

static void fortran_keeps_its_conditional_lines_and_loops(void **state)
{
    (void)state;
    if (strstr(shell("offgauge-fc --version").err, "not installed"))
        skip();
    shell_ok("offgauge-fc -Werror -O3 -fopenmp -c threads.f90 && offgauge-fc -Werror -fopenmp threads.o "
             "other.f90 -o threads");
    assert_string_equal(shell_ok("offgauge run -o p ./threads").out, "200 1 1\n");
    assert_int_equal(iterations_at("p", "threads.f90", 8), 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(make_builds_it_whatever_the_flags),
        cmocka_unit_test(cmake_configures_and_builds_it),
        cmocka_unit_test(other_ways_to_link_keep_the_counts),
        cmocka_unit_test(questions_are_answered_without_noise),
        cmocka_unit_test(a_command_too_long_for_exec_still_works),
        cmocka_unit_test(a_copied_wrapper_says_what_it_lacks),
        cmocka_unit_test(fortran_keeps_its_conditional_lines_and_loops),
    };
    return cmocka_run_group_tests(tests, write_project, sandbox_leave);
}
