#include "base/suggest.h"
#include "cli/options.h"
#include "tests/support/support.h"

#include <string.h>

struct settings {
    const char *output;
    word_list targets;
    int format;
};

static const char *const formats[] = {"text", "json", NULL};
static const struct option_row rows[] = {
    {"output", .letter = 'o', .kind = OPTION_TEXT, .offset = offsetof(struct settings, output)},
    {"target", "config", .kind = OPTION_LIST, .offset = offsetof(struct settings, targets)},
    {"format", .letter = 'f', .kind = OPTION_CHOICE, .offset = offsetof(struct settings, format),
     .choices = formats},
    {0},
};
static const struct option_row more_rows[] = {{"quiet", .letter = 'q', .kind = OPTION_FLAG}, {0}};

static const char *shown(const char *label, word_list words)
{
    const char *text = "";
    LIST_EACH (word, words)
        text = arena_format(&test_arena, "%s %s:%s", text, label, *word);
    return text;
}

/* All that was understood, or the error and its hint. */
static const char *parsed(enum trailing trailing, const char *text)
{
    word_list words = {0};
    char *rest = arena_string(&test_arena, text);
    for (const char *word; (word = strsep(&rest, " "));)
        words_add(&test_arena, &words, word);
    struct settings settings = {.output = "default"};
    bool quiet = false;
    const struct option_group groups[] = {{rows, &settings}, {more_rows, &quiet}, {0}};
    const struct syntax syntax = {
        .operand_name = "FILE", .fewest_operands = 1, .most_operands = 3, .trailing = trailing};
    struct command_line line;
    struct error error;
    if (!options_parse(&test_arena, &syntax, groups, words, &line, &error))
        return arena_format(&test_arena, "%s; %s", error.message, error.hint);
    return arena_format(&test_arena, "%s %s%s%s%s%s%s%s", settings.output, formats[settings.format],
                        quiet ? " quiet" : "", line.help ? " help" : "", shown("target", settings.targets),
                        shown("operand", line.operands), shown("compiler", line.compiler_options),
                        shown("argument", line.arguments));
}

static void words_reach_their_places(void **state)
{
    (void)state;
    static const struct {
        enum trailing trailing;
        const char *given, *expected;
    } cases[] = {
        {TRAILING_OPERANDS, "a", "default text operand:a"},
        {TRAILING_OPERANDS, "--output x a --format=json -q", "x json quiet operand:a"},
        {TRAILING_OPERANDS, "-o x -oy -f json -", "y json operand:-"},
        {TRAILING_OPERANDS, "--output=--x=1 a", "--x=1 text operand:a"},
        {TRAILING_OPERANDS, "--target p --config=q a", "default text target:p target:q operand:a"},
        {TRAILING_OPERANDS, "-- -q --help", "default text operand:-q operand:--help"},
        {TRAILING_OPERANDS, "--help --nonsense", "default text help"},
        {TRAILING_COMMAND, "-q app -o --", "default text quiet operand:app operand:-o operand:--"},
        {TRAILING_ARGUMENTS, "-fopenmp a -I b -o x -- -q",
         "x text operand:a compiler:-fopenmp compiler:-I compiler:b argument:-q"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_string_equal(parsed(cases[i].trailing, cases[i].given), cases[i].expected);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *given, *expected;
    } cases[] = {
        {"-q", "FILE is missing"},
        {"a b c d", "unexpected argument 'd'"},
        {"a --taregt=x", "unknown option '--taregt=x'; did you mean --target?"},
        {"a -target x", "did you mean --target?"},
        {"a --format jsn", "did you mean json? The choices are text, json"},
        {"a --output", "--output needs a value"},
        {"a --output=", "--output needs a value"},
        {"a -o --quiet", "--output needs a value"},
        {"a --quiet=yes", "--quiet takes no value"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++)
        assert_contains(parsed(TRAILING_OPERANDS, cases[i].given), cases[i].expected);
    assert_contains(parsed(TRAILING_ARGUMENTS, "a -I"), "-I needs a value");
}

static const char *nearest_of(const char *typed, const char *const *names, size_t count)
{
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion.best;
}

static void only_near_names_are_suggested(void **state)
{
    (void)state;
    static const char *const names[] = {"run", "project", "analyze", "memory_bandwidth"};
    static const struct {
        const char *typed, *expected;
    } cases[] = {
        {"rnu", "run"}, {"analyse", "analyze"}, {"PROJECT", "project"}, {"bandwidth", "memory_bandwidth"},
        {"x", "none"},  {"", "none"},           {"compare", "none"},
    };
    for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
        const char *nearest = nearest_of(cases[i].typed, names, ARRAY_LENGTH(names));
        assert_string_equal(nearest ? nearest : "none", cases[i].expected);
    }
    assert_null(nearest_of(arena_format(&test_arena, "%5000s", "run"), names, ARRAY_LENGTH(names)));
}

static void the_program_explains_itself(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("offgauge --version").out, "offgauge " OFFGAUGE_VERSION "\n");
    assert_int_equal(shell("offgauge").status, 2);
    struct outcome mistyped = shell("offgauge rnu");
    assert_int_equal(mistyped.status, 2);
    assert_contains(mistyped.err, "did you mean 'offgauge run'?");
    assert_contains(shell_ok("offgauge help run").out, "--baseline NATIVE");
}

static void a_failed_write_is_an_error(void **state)
{
    (void)state;
    struct outcome outcome = shell("offgauge --help >/dev/full");
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "cannot write to standard output");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_reach_their_places),      cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(only_near_names_are_suggested), cmocka_unit_test(the_program_explains_itself),
        cmocka_unit_test(a_failed_write_is_an_error),
    };
    return cmocka_run_group_tests(tests, sandbox_enter, sandbox_leave);
}
