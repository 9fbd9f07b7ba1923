/* What must hold for each report in each of its formats, given awkward names, another locale or a full disk.
 */
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

#define NAME "=1+1 <script>\"it's\""

/* $NAME names the folder, the program, its source and the target. */
#define PROFILE "\"$NAME/$NAME.profile\""
#define TARGET "\"$NAME/$NAME.yaml\""
static const char *const command_lines[] = {
    "loops " PROFILE,
    "project " PROFILE " --target " TARGET,
    "plan " PROFILE " --target " TARGET,
    "compare " PROFILE " --target " TARGET,
    "sweep " PROFILE " --vary clock --from x0.5 --to x2 --target " TARGET,
    "explain " PROFILE " --offload \"$NAME.c:5\" --target " TARGET,
    "targets show " TARGET,
    "occupancy --registers 32 --target " TARGET,
    "roofline --precision fp64 --flops 1.5e9 --bytes 1e9 --target " TARGET,
};

struct report {
    const char *command, *format, *output;
    bool can_save;
};

static LIST(struct report) reports;

static void add_reports(const char *line)
{
    static const char option[] = "--format ";
    const char *help = shell_ok("offgauge %.*s --help", (int)strcspn(line, " "), line).out;
    assert_contains(help, option);
    const char *choices = strstr(help, option) + strlen(option);
    char *rest = arena_format(&test_arena, "%.*s", (int)strcspn(choices, " \n"), choices);
    while (rest) {
        const char *format = strsep(&rest, "|");
        const char *command = arena_format(&test_arena, "offgauge %s --format %s", line, format);
        *LIST_PUSH(&test_arena, reports) = (struct report){
            command, format, shell_ok("LC_ALL=C %s", command).out, strstr(help, "--output") != NULL};
    }
}

static int make_reports(void **state)
{
    sandbox_enter(state);
    setenv("NAME", NAME, 1);
    write_text("source", "#include <math.h>\n"
                         "double a[1 << 16];\n"
                         "int main(void) {\n"
                         "    for (int step = 0; step < 100; step++)\n"
                         "        for (int i = 0; i < 1 << 16; i++) /* <script> */\n"
                         "            a[i] = exp(-a[i]);\n"
                         "}\n");
    shell_ok("mkdir \"$NAME\" && printf 'version: 1\\nextends: h100\\nclock: 1.5 GHz\\n' > " TARGET);
    shell_ok("cd \"$NAME\" && mv ../source \"$NAME.c\" && offgauge-cc \"$PWD/$NAME.c\" -lm -o \"./$NAME\" &&"
             " offgauge run -- \"./$NAME\"");
    for (size_t i = 0; i < ARRAY_LENGTH(command_lines); i++)
        add_reports(command_lines[i]);
    return 0;
}

/* The name as each format must have it, and a form that it must not. */
static void names_stay_text(void **state)
{
    (void)state;
    static const struct {
        const char *format, *wanted, *forbidden[3];
    } forms[] = {
        {"text", "=1+1 <script>", {"\033"}},
        {"json", "=1+1 <script>\\\"it's\\\"", {"<script>\""}},
        {"csv", "=1+1 <script>\"\"it's\"\"", {",\"=1+1", "\n\"=1+1"}},
        {"html", "=1+1 &lt;script&gt;", {"1 <script>", "* <script>"}},
    };
    LIST_EACH (report, reports) {
        size_t i = 0;
        while (strcmp(forms[i].format, report->format) != 0)
            if (++i == ARRAY_LENGTH(forms))
                fail_test("no rule for the format %s", report->format);
        if (!strstr(report->output, forms[i].wanted))
            fail_test("%s lacks %s:\n%s", report->command, forms[i].wanted, report->output);
        for (const char *const *form = forms[i].forbidden; *form; form++)
            if (strstr(report->output, *form))
                fail_test("%s holds %s:\n%s", report->command, *form, report->output);
    }
}

/* Turkish has a decimal comma, and its own idea of the letter i. */
static void the_locale_changes_nothing(void **state)
{
    (void)state;
    static const char turkish[] = "LOCPATH=$PWD LC_ALL=tr_TR";
    if (shell("localedef -i tr_TR -f ISO-8859-9 ./tr_TR").status != 0)
        skip();
    assert_string_equal(shell_ok("%s env printf %%.1f 1", turkish).out, "1,0");
    LIST_EACH (report, reports)
        assert_string_equal(shell_ok("%s %s", turkish, report->command).out, report->output);
}

static void a_full_disk_is_an_error_and_keeps_the_old_file(void **state)
{
    (void)state;
    shell_ok("mkdir saved && printf old > saved/report");
    LIST_EACH (report, reports) {
        struct outcome outcome = shell("%s > /dev/full", report->command);
        assert_int_equal(outcome.status, 1);
        assert_contains(outcome.err, "cannot write to standard output");
        if (!report->can_save)
            continue;
        outcome = shell("(ulimit -f 0; %s -o saved/report; echo status $?) 2>&1 | cat", report->command);
        assert_contains(outcome.out, "saved/report: error: cannot write it");
        assert_contains(outcome.out, "status 1\n");
        assert_string_equal(shell_ok("cat saved/*; ls saved").out, "oldreport\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(the_locale_changes_nothing),
        cmocka_unit_test(a_full_disk_is_an_error_and_keeps_the_old_file),
    };
    return cmocka_run_group_tests(tests, make_reports, sandbox_leave);
}
