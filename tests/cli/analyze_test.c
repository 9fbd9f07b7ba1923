/* The whole path, from sources to a report. */
#include "tests/support/checks.h"

#include <string.h>

#define HEAT "\"$SOURCE_DIR/examples/heat.c\""

enum { HEAT_ROWS_LINE = 10 };

static json_t *projection(json_t *report, size_t index)
{
    return json_array_get(json_object_get(report, "projections"), index);
}

static int build_heat(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    return shell("offgauge-cc " HEAT " -o heat && cc -O2 -g " HEAT " -o native && offgauge run ./heat 66 5")
        .status;
}

static void one_command_covers_the_four_main_targets(void **state)
{
    (void)state;
    static const char *const targets[] = {"gen9-gt2", "a100-sxm4-80gb", "h100-sxm5", "rx7900xtx"};
    json_t *report = shell_json("mkdir scratch && TMPDIR=scratch offgauge analyze " HEAT
                                " --profile kept --offload heat.c:%d "
                                "--format json -- 258 40 2>said && rmdir scratch",
                                HEAT_ROWS_LINE);
    assert_int_equal(json_array_size(json_object_get(report, "projections")), ARRAY_LENGTH(targets));
    for (size_t i = 0; i < ARRAY_LENGTH(targets); i++) {
        json_t *kernel = json_array_get(json_object_get(projection(report, i), "kernels"), 0);
        assert_contains(json_string_value(json_object_get(projection(report, i), "target")), targets[i]);
        assert_int_equal(json_integer_value(json_object_get(kernel, "launches")), 40);
        assert_true(json_number_value(json_object_get(kernel, "kernel_seconds")) > 0);
    }
    assert_contains(read_text("said"), "temperature beside the hot edge");
    assert_contains(read_text("said"), "timing the native build");
    assert_int_equal(iterations_at("kept", "heat.c", HEAT_ROWS_LINE), 256 * 40);
}

static void languages_mix_and_options_reach_the_compilers(void **state)
{
    (void)state;
    if (strstr(shell("offgauge-fc --version").err, "not installed"))
        skip();
    shell_ok("mkdir -p mixed/include");
    write_text("mixed/include/size.h", "#define SIZE (FACTOR * 10)\n");
    write_text("mixed/the main.c", "#include <size.h>\n"
                                   "double *make(int n);\n"
                                   "void twice(int n, double *x);\n"
                                   "int main(void) { twice(SIZE, make(SIZE)); }\n");
    write_text("mixed/make.cpp", "extern \"C\" double *make(int n) { return new double[n](); }\n");
    write_text("mixed/twice.f90", "module work\n"
                                  "contains\n"
                                  "subroutine twice(n, x) bind(c)\n"
                                  "    integer, value :: n\n"
                                  "    real(8) :: x(n)\n"
                                  "    do i = 1, n\n"
                                  "        x(i) = 2 * x(i)\n"
                                  "    end do\n"
                                  "end subroutine\n"
                                  "end module\n");
    shell_ok(
        "cd mixed && CC=offgauge-cc offgauge analyze 'the main.c' make.cpp twice.f90 -I include -DFACTOR=7 "
        "-std=c11 -std=c++17 -lm --target h100 --profile ../mixed.profile && test ! -e work.mod");
    assert_int_equal(iterations_at("mixed.profile", "twice.f90", 6), 70);
}

static void bad_input_names_the_cause_and_the_fix(void **state)
{
    (void)state;
    static const struct {
        const char *command;
        int status;
        const char *cause, *fix;
    } cases[] = {
        {"offgauge analyze", 2, "SOURCE is missing", "--help"},
        {"offgauge analyze absent.c", 1, "absent.c", "check the path"},
        {"offgauge analyze " HEAT " 64", 1, "64", "after --"},
        {"offgauge analyze heat", 1, "not a C, C++ or Fortran source", "offgauge run"},
        {"offgauge analyze " HEAT " -c", 1, "makes no program", "after --"},
        {"offgauge analyze broken.c", 1, "compiling failed", "messages above"},
        {"offgauge analyze lonely.c", 1, "linking failed", "every source"},
        {"CC=absent-cc offgauge analyze crash.c", 1, "absent-cc", "set CC"},
        {"offgauge analyze crash.c --profile crash.c", 1, "own inputs", "another name"},
        {"offgauge analyze crash.c --profile heat.profile", 1, "signal 6", "debugger"},
        {"offgauge analyze " HEAT " --profile heat.profile -- 0", 1, "status 2", "after --"},
        {"offgauge analyze broken.c --target h1000", 1, "h1000", "h100"},
        {"offgauge project absent.profile --target h100", 1, "absent.profile", "offgauge run"},
        {"offgauge project short.profile --target h100", 1, "short.profile", "offgauge run"},
        {"offgauge project heat.profile --target h100 --set dram_bandwith=1TB/s", 1, "dram_bandwith",
         "bandwidth"},
        {"offgauge project heat.profile --target h100 --set dram_bandwidth=3parsecs", 1, "parsecs", "GB/s"},
        {"offgauge project heat.profile --target h100 --offload heat.c:9", 1, "heat.c:9", "line 10"},
    };
    write_text("broken.c", "int main(void) { return missing; }\n");
    write_text("lonely.c", "void missing(void);\nint main(void) { missing(); }\n");
    write_text("crash.c", "#include <stdlib.h>\nint main(void) { abort(); }\n");
    shell_ok("cp heat.profile copy && head -c 100 heat.profile >short.profile");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_refused(shell("ulimit -c 0; %s", cases[i].command), cases[i].status, cases[i].cause,
                       cases[i].fix);
    shell_ok("cmp heat.profile copy");
}

/* All that one run leads to, except what comes from the CPU's clock. */
static const char *counts_and_gpu_times(bool busy)
{
    const char *load = busy ? "timeout 60 yes >/dev/null & trap \"kill $!\" EXIT;" : "";
    shell_ok("%s offgauge run -o again --baseline ./native ./heat 130 20", load);
    const char *counts = shell_ok("offgauge loops again --format json | grep -E "
                                  "'\"(line|calls|iterations|fp.*|bytes.*|footprint.*|parallelism)\"'")
                             .out;
    const char *times = shell_ok("offgauge project again --target a100 --target 7900xtx --offload "
                                 "heat.c:%d,collapse=2 --format json | "
                                 "grep -E '\"(kernel|launch|transfer)_seconds\"'",
                                 HEAT_ROWS_LINE)
                            .out;
    return arena_format(&test_arena, "%s%s", counts, times);
}

static void five_runs_agree_on_a_quiet_or_a_busy_machine(void **state)
{
    (void)state;
    const char *first = counts_and_gpu_times(false);
    assert_contains(first, "\"iterations\": 2560"); /* 128 rows, 20 times */
    for (int run = 1; run < 5; run++)
        assert_string_equal(counts_and_gpu_times(run >= 3), first);
}

static void one_profile_gives_one_report(void **state)
{
    (void)state;
    shell_ok("offgauge run -o timed --baseline ./native ./heat 130 20");
    static const char *const formats[] = {"text", "json"};
    for (size_t i = 0; i < ARRAY_LENGTH(formats); i++) {
        const char *command = "offgauge project timed --target gen9 --target h100 --format";
        const char *first = shell_ok("%s %s", command, formats[i]).out;
        assert_contains(first, "h100-sxm5");
        assert_string_equal(shell_ok("LC_ALL=C.UTF-8 TZ=UTC-9 %s %s", command, formats[i]).out, first);
    }
}

static void each_example_shows_its_verdict(void **state)
{
    (void)state;
    static const struct {
        const char *name, *arguments;
        int line, iterations;
        const char *parallelism;
    } cases[] = {
        {"stream", "1000 3", 10, 3000, "parallel"},
        {"nbody", "200 10 2", 18, 400, "parallel"},
        {"sparse", "500 4", 13, 2000, "parallel"},
        {"pendulum", "1002", 12, 1000, "sequential"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *file = arena_format(&test_arena, "%s.c", cases[i].name);
        shell_ok("offgauge analyze \"$SOURCE_DIR/examples/%s\" --target h100 --profile p -- %s", file,
                 cases[i].arguments);
        json_t *loop = loop_at("p", file, cases[i].line);
        assert_int_equal(json_integer_value(json_object_get(loop, "iterations")), cases[i].iterations);
        assert_contains(json_string_value(json_object_get(loop, "parallelism")), cases[i].parallelism);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_command_covers_the_four_main_targets),
        cmocka_unit_test(languages_mix_and_options_reach_the_compilers),
        cmocka_unit_test(bad_input_names_the_cause_and_the_fix),
        cmocka_unit_test(five_runs_agree_on_a_quiet_or_a_busy_machine),
        cmocka_unit_test(one_profile_gives_one_report),
        cmocka_unit_test(each_example_shows_its_verdict),
    };
    return cmocka_run_group_tests(tests, build_heat, sandbox_leave);
}
