#include "tests/support/checks.h"
#include "tests/support/profiles.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { LOOP_LINE = 10 };

/* Its loop runs 1000 times, and then it does what its first argument says. */
static const char program[] =
    "#include <signal.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#include <unistd.h>\n"
    "double values[1000];\n"
    "int main(int argc, char **argv) {\n"
    "    const char *what = argc > 1 ? argv[1] : \"\";\n"
    "    char line[64] = \"\";\n"
    "    for (int i = 0; i < 1000; i++) values[i] = 0.5 * i;\n"
    "    if (!strcmp(what, \"crash\")) raise(SIGSEGV);\n"
    "    if (!strcmp(what, \"fail\")) return 3;\n"
    "    if (!strcmp(what, \"signal\")) { kill(getppid(), atoi(argv[2])); sleep(30); }\n"
    "    if (!strcmp(what, \"read\") && !fgets(line, sizeof line, stdin)) return 4;\n"
    "    FILE *log = fopen(\"log\", \"a\");\n"
    "    fprintf(log, \"%s %s\", argv[argc - 1], line);\n"
    "#ifdef BROKEN\n"
    "    fputs(\"no licence\\n\", stderr);\n"
    "    return 9;\n"
    "#endif\n"
    "    fputs(\"to errors\\n\", stderr);\n"
    "    return puts(\"to output\") < 0;\n"
    "}\n";

static int build_programs(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    write_text("app.c", program);
    return shell(
               "offgauge-cc app.c -o app && cc -O2 -g app.c -o native && cc -O2 -g -DBROKEN app.c -o broken")
        .status;
}

static void a_run_keeps_its_streams_and_is_described(void **state)
{
    (void)state;
    struct outcome outcome = shell_ok("offgauge run --param n=1e3 --param steps=2 ./app 'a b;$c' -o");
    assert_string_equal(outcome.out, "to output\n");
    assert_contains(outcome.err, "to errors\n");
    assert_int_equal(iterations_at("app.profile", "app.c", LOOP_LINE), 1000);
    struct profile profile = loaded_profile("app.profile");
    assert_int_equal(profile.command.count, 3);
    assert_string_equal(profile.command.items[1], "a b;$c");
    assert_int_equal(profile.parameters.count, 2);
    assert_string_equal(profile.parameters.items[0].name, "n");
    assert_near(profile.parameters.items[0].value, 1000, 0);
    assert_int_equal(profile.warnings.count, 0);
}

static void a_script_may_start_the_program(void **state)
{
    (void)state;
    const char *script =
        "sh -c './app >/dev/null; cd /; \"$OLDPWD/app\" fail; echo ${OFFGAUGE_EXHAUSTIVE-unset}'";
    assert_string_equal(shell_ok("offgauge run -o twice --exhaustive -- %s", script).out, "1\n");
    assert_string_equal(shell_ok("OFFGAUGE_EXHAUSTIVE=1 TMPDIR=. offgauge run -o twice -- %s", script).out,
                        "unset\n");
    assert_int_equal(iterations_at("twice", "app.c", LOOP_LINE), 2000);
}

static void progress_is_shown_only_on_a_terminal(void **state)
{
    (void)state;
    const char *command = "TERM=xterm offgauge run -o shown --baseline ./native ./app";
    const char *screen = shell_ok("script -qec '%s' /dev/null", command).out;
    assert_contains(screen, "\033]2;offgauge: profiling, 0:0");
    assert_contains(screen, "to output\r\n");
    assert_contains(screen, "\roffgauge: running, 0:0");
    assert_null(strchr(shell_ok("%s", command).err, '\033'));
}

static void collection_can_be_limited(void **state)
{
    (void)state;
    const char *script = "sh -c './app >/dev/null; echo \"${OFFGAUGE_ONLY-unset}\"'";
    assert_string_equal(shell_ok("OFFGAUGE_ONLY=main offgauge run -o only -- %s", script).out, "unset\n");
    assert_string_equal(shell_ok("offgauge run -o only --only main --only ./app.c:10 -- %s", script).out,
                        "main\napp.c:10\n");
    assert_int_equal(loaded_profile("only").warnings.count, 1);
    assert_contains(loaded_profile("only").warnings.items[0], "limited to main, ./app.c:10");
    shell_ok("offgauge run -o only --only maim --only app.c:11 --only pp.c:10 ./app");
    struct profile profile = loaded_profile("only");
    assert_int_equal(profile.warnings.count, 4);
    assert_contains(profile.warnings.items[1], "did you mean main?");
    assert_contains(profile.warnings.items[2], "did you mean app.c:10?");
    assert_contains(profile.warnings.items[3], "did you mean app.c:10?");
}

static void an_untraced_loop_has_no_footprints_and_is_not_offloaded(void **state)
{
    (void)state;
    struct error error;
    shell_ok("offgauge run -o traced ./app");
    struct profile profile = loaded_profile("traced");
    profile.nodes.items[1].untraced = true;
    assert_true(profile_save(&profile, "untraced", &error));
    json_t *loop = loop_at("untraced", "app.c", LOOP_LINE);
    assert_true(json_is_null(json_object_get(loop, "footprint_written_bytes")));
    assert_true(json_is_null(json_object_get(loop, "arrays")));
    assert_contains(shell_ok("offgauge project untraced -t h100 --format json").out, "were not traced");
    assert_refused(shell("offgauge project untraced -t h100 --offload app.c:10"), 1, "not traced", "--only");
}

static void what_cannot_work_is_refused_before_the_run(void **state)
{
    (void)state;
    static const struct {
        const char *command;
        int status;
        const char *cause, *fix;
    } cases[] = {
        {"offgauge run", 2, "the program to run is missing", "--help"},
        {"offgauge run ./absent", 1, "No such file", "check the path"},
        {"offgauge run native", 1, "no program called 'native'", "./native"},
        {"offgauge run ./app.c", 1, "Permission denied", "chmod +x"},
        {"offgauge run -o absent/p ./app", 1, "cannot write it", "folder that exists"},
        {"offgauge run -o app ./app", 1, "own inputs", "another name"},
        {"offgauge run --param n ./app", 2, "not a name and a number", "n=2048"},
        {"offgauge run --param n=big ./app", 2, "not a name and a number", "n=2048"},
        {"offgauge run --param n=inf ./app", 2, "not a name and a number", "n=2048"},
        {"offgauge run --param n=1 --param n=2 ./app", 2, "given twice", "run again"},
        {"offgauge run --only '' ./app", 2, "--only", "--only NAME"},
        {"offgauge run --only 'a\nb' ./app", 2, "line break", "heat.c:12"},
        {"offgauge run --baseline ./absent ./app", 1, "./absent", ""},
        {"offgauge run --baseline ./app ./app", 1, "offgauge-cc", ""},
        {"TMPDIR=absent offgauge run ./app", 1, "temporary folder", "TMPDIR"},
    };
    shell_ok("rm -f log");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_refused(shell("%s", cases[i].command), cases[i].status, cases[i].cause, cases[i].fix);
    shell_ok("test ! -e log");
}

static void a_failed_run_is_explained_and_replaces_nothing(void **state)
{
    (void)state;
    static const struct {
        const char *command;
        int status;
        const char *cause, *fix;
    } cases[] = {
        {"./native >/dev/null", 1, "nothing that ran was built with offgauge-cc", "CC=offgauge-cc"},
        {"./app crash", 139, "signal 11", "debugger"},
        {"sh -c './app crash; exit 7'", 7, "before it wrote its counts", "crash"},
    };
    shell_ok("offgauge run -o good ./app && cp good copy && mkdir scratch");
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_refused(shell("ulimit -c 0; TMPDIR=scratch offgauge run -o good -- %s", cases[i].command),
                       cases[i].status, cases[i].cause, cases[i].fix);
    assert_int_equal(shell("TMPDIR=scratch offgauge run -o good ./app fail").status, 3);
    shell_ok("cmp good copy && rmdir scratch");
    assert_contains(loaded_profile("good.failed").warnings.items[0], "status 3");
}

static void incomplete_counts_carry_a_warning(void **state)
{
    (void)state;
    assert_int_equal(shell("offgauge run -o first ./app fail").status, 3);
    assert_contains(loaded_profile("first").warnings.items[0], "status 3");
    struct outcome outcome = shell_ok("ulimit -c 0; offgauge run -o half -- sh -c './app crash; ./app'");
    assert_contains(outcome.err, "warning: the work of 1 of the program's processes is missing");
    assert_int_equal(loaded_profile("half").warnings.count, 1);
    assert_int_equal(iterations_at("half", "app.c", LOOP_LINE), 1000);
}

static void an_interrupt_reaches_the_program_and_leaves_a_partial_profile(void **state)
{
    (void)state;
    static const int numbers[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < ARRAY_LENGTH(numbers); i++) {
        shell_ok("mkdir scratch && rm -f log");
        struct outcome outcome = shell(
            "TMPDIR=scratch env --default-signal offgauge run -o cut ./app signal %d; exit $?", numbers[i]);
        assert_int_equal(outcome.status, 128 + numbers[i]);
        assert_contains(outcome.err, "wrote cut (partial)");
        assert_true(loaded_profile("cut").partial);
        assert_int_equal(iterations_at("cut", "app.c", LOOP_LINE), 1000);
        shell_ok("rmdir scratch && test ! -e log");
    }
}

static void the_native_program_gets_the_same_arguments_and_input(void **state)
{
    (void)state;
    static const struct {
        const char *before, *arguments, *log;
    } cases[] = {
        {"echo piped |", "read", "read piped\nread piped\n"},
        {"printf 'one\\ntwo\\n' >input; exec <input; read -r skipped;", "read", "read two\nread two\n"},
        {"yes endless |", "read", "read endless\nread endless\n"},
        {"mkfifo silent; exec <>silent;", "'x y'", "x y x y "},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        struct outcome outcome = shell_ok("rm -f log; %s offgauge run -o timed --baseline ./native ./app %s",
                                          cases[i].before, cases[i].arguments);
        assert_string_equal(outcome.out, "to output\n");
        assert_string_equal(read_text("log"), cases[i].log);
    }
}

/* Four rivals on its processor make the run five times as long as the CPU time that it reports itself. */
static void waiting_for_a_processor_is_not_cpu_time(void **state)
{
    (void)state;
    if (shell("grep -q '^[1-9]' /proc/$$/schedstat").status != 0)
        skip();
    write_text("long.c", "#include <stdio.h>\n"
                         "#include <time.h>\n"
                         "double values[1000];\n"
                         "int main(void) {\n"
                         "    for (int step = 0; step < 200000; step++)\n"
                         "        for (int i = 0; i < 1000; i++) values[i] = values[i] / 3 + step;\n"
                         "    printf(\"%g\", 1.0 * clock() / CLOCKS_PER_SEC);\n"
                         "}\n");
    const char *used = shell_ok("offgauge-cc long.c -o long && one=\"taskset -c %d\" && for i in 1 2 3 4; do "
                                "$one timeout 60 yes >/dev/null & rivals=\"$rivals $!\"; done; "
                                "$one offgauge run -o crowded -- ./long; kill $rivals",
                                sched_getcpu())
                           .out;
    struct profile profile = loaded_profile("crowded");
    assert_int_equal(profile.cpu.source, CPU_UNTRACED);
    assert_true(profile.nodes.items[PROFILE_ROOT].cpu_seconds < 2.5 * strtod(used, NULL));
}

static void a_profile_can_be_timed_afterwards(void **state)
{
    (void)state;
    assert_contains(shell_ok("offgauge run -o later --baseline ./broken ./app word").err,
                    "gave no CPU times");
    shell_ok("cp later before");
    assert_refused(shell("offgauge baseline later ./broken"), 1, "no licence", "builds of one program");
    shell_ok("cmp later before && rm log && offgauge baseline later ./native");
    assert_string_equal(read_text("log"), "word ");
    assert_int_equal(loaded_profile("later").cpu.source, CPU_BASELINE);
    assert_int_equal(loaded_profile("later").warnings.count, 0);
}

static void a_failed_native_run_keeps_the_counts_and_gives_no_times(void **state)
{
    (void)state;
    struct outcome outcome = shell_ok("offgauge run -o untimed --exhaustive --baseline ./broken ./app");
    assert_contains(outcome.err, "status 9 and the profiled one with 0 (its last message: no licence)");
    assert_int_equal(iterations_at("untimed", "app.c", LOOP_LINE), 1000);
    assert_true(json_is_null(json_object_get(loop_at("untimed", "app.c", LOOP_LINE), "cpu_seconds")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_keeps_its_streams_and_is_described),
        cmocka_unit_test(a_script_may_start_the_program),
        cmocka_unit_test(progress_is_shown_only_on_a_terminal),
        cmocka_unit_test(collection_can_be_limited),
        cmocka_unit_test(an_untraced_loop_has_no_footprints_and_is_not_offloaded),
        cmocka_unit_test(what_cannot_work_is_refused_before_the_run),
        cmocka_unit_test(a_failed_run_is_explained_and_replaces_nothing),
        cmocka_unit_test(incomplete_counts_carry_a_warning),
        cmocka_unit_test(an_interrupt_reaches_the_program_and_leaves_a_partial_profile),
        cmocka_unit_test(the_native_program_gets_the_same_arguments_and_input),
        cmocka_unit_test(waiting_for_a_processor_is_not_cpu_time),
        cmocka_unit_test(a_profile_can_be_timed_afterwards),
        cmocka_unit_test(a_failed_native_run_keeps_the_counts_and_gives_no_times),
    };
    return cmocka_run_group_tests(tests, build_programs, sandbox_leave);
}
