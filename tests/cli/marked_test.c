/* Region markers in a program that is built with the wrappers. */
#include "tests/support/checks.h"

#include <string.h>

enum { SETUP_LINE = 4, STEP_LINE = 5, SOLVE_LINE = 7, ALGORITHM_LINE = 6 };

static const char program[] = "#include <offgauge.h>\n"
                              "double a[100000], b[100000];\n"
                              "int main(int argc, char **argv) {\n"
                              "    for (int i = 0; i < 100000; i++) a[i] = i;\n"
                              "    for (int step = 0; step < 3; step++) {\n"
                              "        offgauge_begin(\"solve\"); offgauge_reads(\"a\", a, sizeof a);\n"
                              "        for (int i = 0; i < 100000; i++) b[i] += a[i];\n"
                              "        offgauge_end(argc > 1 ? argv[1] : \"solve\");\n"
                              "    }\n"
                              "}\n";

static int build_program(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("app.c", program);
    return shell("offgauge-cc app.c -o app").status;
}

static const char *field(const char *profile, const char *file, int line, const char *key)
{
    return json_string_value(json_object_get(loop_at(profile, file, line), key));
}

static void markers_name_loops_and_change_no_verdict(void **state)
{
    (void)state;
    assert_null(strstr(shell_ok("offgauge run -o all ./app").err, "warning"));
    assert_string_equal(field("all", "app.c", SOLVE_LINE, "region"), "solve");
    assert_null(field("all", "app.c", SETUP_LINE, "region"));
    assert_string_equal(field("all", "app.c", STEP_LINE, "parallelism"), "atomic");
}

static void collection_can_be_limited_to_a_window(void **state)
{
    (void)state;
    assert_null(strstr(shell_ok("offgauge run -o window --only solve ./app").err, "names no loop"));
    assert_string_equal(field("window", "app.c", SOLVE_LINE, "parallelism"), "parallel");
    assert_string_equal(field("window", "app.c", SETUP_LINE, "parallelism"), "unknown");
    assert_int_equal(iterations_at("window", "app.c", SETUP_LINE), 100000);
    assert_contains(shell_ok("offgauge run -o typo --only salve ./app").err, "did you mean solve?");
    assert_refused(shell("offgauge run --only solve --exhaustive ./app"), 2, "--only", "leave one");
}

static void an_unmatched_marker_is_located_in_the_report(void **state)
{
    (void)state;
    shell_ok("offgauge run -o stray ./app other");
    const char *report = shell_ok("offgauge loops stray").out;
    assert_contains(report, "app.c:8: offgauge_end(\"other\") has no matching");
    assert_contains(report, "app.c:6: offgauge_begin(\"solve\") has no matching");
}

static void analyze_finds_the_markers_for_both_builds(void **state)
{
    (void)state;
    write_text("marked.f90",
               "program marked\nuse offgauge\nreal :: a(1000)\ncall offgauge_begin('fill  ')\n"
               "do i = 1, 1000\na(i) = i\nend do\ncall offgauge_end('fill')\nprint *, sum(a)\nend\n");
    shell_ok("offgauge analyze app.c -t h100 && offgauge analyze marked.f90 -t h100 --profile fortran");
    assert_string_equal(field("fortran", "marked.f90", 5, "region"), "fill");
}

static void a_loop_in_a_standard_header_is_at_the_users_line(void **state)
{
    (void)state;
    write_text("sorts.cpp",
               "#include <algorithm>\n#include <vector>\n"
               "int main(int argc, char **) {\n"
               "    std::vector<double> v(500 * argc);\n"
               "    std::sort(v.begin(), v.end());\n"
               "    std::transform(v.begin(), v.end(), v.begin(), [](double x) { return 2 * x; });\n"
               "    return v[argc] > 0;\n}\n");
    shell_ok("offgauge-c++ sorts.cpp -o sorts && offgauge run -o sorted ./sorts && offgauge run -o one "
             "--only sorts.cpp:6 ./sorts");
    assert_null(strstr(shell_ok("offgauge loops sorted --format csv").out, "/include/"));
    assert_int_equal(iterations_at("sorted", "sorts.cpp", ALGORITHM_LINE), 500);
    assert_string_equal(field("one", "sorts.cpp", ALGORITHM_LINE, "parallelism"), "parallel");
    assert_string_equal(field("sorted", "sorts.cpp", ALGORITHM_LINE - 1, "parallelism"), "sequential");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_name_loops_and_change_no_verdict),
        cmocka_unit_test(collection_can_be_limited_to_a_window),
        cmocka_unit_test(an_unmatched_marker_is_located_in_the_report),
        cmocka_unit_test(analyze_finds_the_markers_for_both_builds),
        cmocka_unit_test(a_loop_in_a_standard_header_is_at_the_users_line),
    };
    return cmocka_run_group_tests(tests, build_program, sandbox_leave);
}
