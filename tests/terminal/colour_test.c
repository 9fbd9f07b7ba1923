/* Colour appears on a terminal and nowhere else, and changes no text. */
#include "cli/highlight.h"
#include "tests/support/support.h"

#include <stdlib.h>
#include <string.h>

#define BOLD(text) "\033[1m" text "\033[0m"
#define PROJECT "offgauge project \"$SOURCE_DIR/tests/fuzz/seeds/profile/heat\" --target h100"

static const char *without_styles(const char *text)
{
    char *plain = arena_string(&test_arena, text), *end = plain;
    for (; *text; text++)
        if (*text == '\033')
            text += strcspn(text, "m");
        else if (*text != '\r')
            *end++ = *text;
    *end = '\0';
    return plain;
}

static const char *on_terminal(const char *environment, const char *command)
{
    if (shell("script -qec true /dev/null").status != 0)
        skip();
    return shell("env -u NO_COLOR TERM=xterm %s script -qec '%s' /dev/null", environment, command).out;
}

static void the_answer_the_headings_and_warnings_stand_out(void **state)
{
    (void)state;
    static const char marked[] = BOLD("heat: 6.1x faster") "\n" BOLD(
        "on h100.") " More follows.\n\n"
                    "\033[1;35mWarning:\033[0m it is\n         partial.\n\n" BOLD(
                        "Loop      Time") "\nheat.c:3  1 ms\n\n" BOLD("heat.c:3 in step") "\n  It is bound "
                                                                                          "by memory.\n\n"
                                                                                          "A paragraph "
                                                                                          "that\nwraps."
                                                                                          "\n\n" BOLD("CPU:") "     one thread\n" BOLD(
                                                                                              "Assumed:") " n"
                                                                                                          "o "
                                                                                                          "ne"
                                                                                                          "wl"
                                                                                                          "in"
                                                                                                          "e";
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    highlight_print(without_styles(marked), stream);
    fclose(stream);
    assert_string_equal(text, marked);
    free(text);
}

static void a_terminal_gets_the_same_text_in_colour(void **state)
{
    (void)state;
    const char *report = on_terminal("", PROJECT);
    assert_contains(report, "\033[1mheat");
    assert_string_equal(without_styles(report), shell_ok("TERM=xterm " PROJECT).out);
    assert_contains(on_terminal("NO_COLOR=", "offgauge loops absent"), "\033[1;31merror:\033[0m");
    assert_contains(on_terminal("", "offgauge run --help"), BOLD("Options:"));
}

static void nothing_else_gets_colour(void **state)
{
    (void)state;
    static const struct {
        const char *environment, *command;
    } cases[] = {
        {"NO_COLOR=1", PROJECT},
        {"NO_COLOR=1", "offgauge loops absent"},
        {"TERM=dumb", PROJECT},
        {"", PROJECT " | cat"},
        {"", PROJECT " --format json"},
        {"", PROJECT " -o report && cat report"},
        {"", "offgauge loops absent 2>&1 | cat"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *output = on_terminal(cases[i].environment, cases[i].command);
        if (!*output || strchr(output, '\033'))
            fail_test("%s %s printed:\n%s", cases[i].environment, cases[i].command, output);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_the_headings_and_warnings_stand_out),
        cmocka_unit_test(a_terminal_gets_the_same_text_in_colour),
        cmocka_unit_test(nothing_else_gets_colour),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
