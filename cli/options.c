#include "cli/options.h"

#include "base/suggest.h"
#include "profiler/wrapper/arguments.h"

#include <math.h>
#include <string.h>

struct parser {
    struct arena *arena;
    const struct syntax *syntax;
    const struct option_group *groups;
    word_list words;
    size_t next;
    struct command_line *line;
    struct error *error;
};

struct match {
    const struct option_row *row; /* NULL for an unknown option */
    void *slot;
    const char *value; /* if it is part of the same word */
};

static const char *joined_choices(struct arena *arena, const struct option_row *row, const char *separator)
{
    const char *text = row->choices[0];
    for (size_t i = 1; row->choices[i]; i++)
        text = arena_format(arena, "%s%s%s", text, separator, row->choices[i]);
    return text;
}

const char *option_value_name(struct arena *arena, const struct option_row *row)
{
    if (row->kind == OPTION_CHOICE)
        return joined_choices(arena, row, "|");
    return row->value_name ? row->value_name : "VALUE";
}

static bool matches_name(const char *word, const char *name, const char **value)
{
    size_t length = strcspn(word + 2, "=");
    if (word[1] != '-' || !name || strlen(name) != length || strncmp(word + 2, name, length) != 0)
        return false;
    *value = word[2 + length] ? word + 3 + length : NULL;
    return true;
}

static bool matches_letter(const struct parser *parser, const char *word, const struct option_row *row,
                           const char **value)
{
    /* Beside a compiler's options, -fopenmp is not -f with a value. */
    bool may_attach = row->kind != OPTION_FLAG && parser->syntax->trailing != TRAILING_ARGUMENTS;
    if (word[1] != row->letter || (word[2] && !may_attach))
        return false;
    *value = word[2] ? word + 2 : NULL;
    return true;
}

static struct match find_option(const struct parser *parser, const char *word)
{
    const char *value = NULL;
    for (const struct option_group *group = parser->groups; group && group->rows; group++)
        for (const struct option_row *row = group->rows; row->name; row++)
            if (matches_name(word, row->name, &value) || matches_name(word, row->alias, &value) ||
                matches_letter(parser, word, row, &value))
                return (struct match){row, (char *)group->settings + row->offset, value};
    return (struct match){0};
}

static bool unknown_option(const struct parser *parser, const char *word)
{
    const char *name = word + strspn(word, "-");
    struct suggestion nearest = {.typed = arena_format(parser->arena, "%.*s", (int)strcspn(name, "="), name)};
    for (const struct option_group *group = parser->groups; group && group->rows; group++)
        for (const struct option_row *row = group->rows; row->name; row++) {
            suggestion_offer(&nearest, row->name);
            suggestion_offer(&nearest, row->alias ? row->alias : row->name);
        }
    suggestion_offer(&nearest, "help");
    error_set(parser->error, "unknown option '%s'", word);
    if (nearest.best)
        return error_hint(parser->error, "did you mean --%s?", nearest.best);
    if (parser->syntax->trailing == TRAILING_ARGUMENTS)
        return error_hint(parser->error, "the program's own arguments go after --");
    return false;
}

static bool store_choice(const struct parser *parser, struct match match)
{
    struct suggestion nearest = {.typed = match.value};
    for (int i = 0; match.row->choices[i]; i++) {
        if (strcmp(match.row->choices[i], match.value) == 0) {
            memcpy(match.slot, &i, sizeof i);
            return true;
        }
        suggestion_offer(&nearest, match.row->choices[i]);
    }
    error_set(parser->error, "--%s cannot be '%s'", match.row->name, match.value);
    const char *choices = joined_choices(parser->arena, match.row, ", ");
    if (nearest.best)
        return error_hint(parser->error, "did you mean %s? The choices are %s", nearest.best, choices);
    return error_hint(parser->error, "the choices are %s", choices);
}

static bool store(struct parser *parser, struct match match)
{
    const struct option_row *row = match.row;
    if (row->kind == OPTION_FLAG) {
        *(bool *)match.slot = true;
        return !match.value || error_set(parser->error, "--%s takes no value", row->name);
    }
    /* In `-o --exhaustive` the value was forgotten. One that begins so can follow an equals sign. */
    if (!match.value && parser->next < parser->words.count &&
        strncmp(parser->words.items[parser->next], "--", 2) != 0)
        match.value = parser->words.items[parser->next++];
    if (!match.value || !*match.value) {
        error_set(parser->error, "--%s needs a value", row->name);
        return error_hint(parser->error, "write --%s %s", row->name, option_value_name(parser->arena, row));
    }
    if (row->kind == OPTION_CHOICE)
        return store_choice(parser, match);
    if (row->kind == OPTION_LIST)
        words_add(parser->arena, match.slot, match.value);
    else
        *(const char **)match.slot = match.value;
    return true;
}

static bool take_compiler_option(struct parser *parser, const char *word)
{
    words_add(parser->arena, &parser->line->compiler_options, word);
    if (!compiler_option_takes_value(word))
        return true;
    if (parser->next == parser->words.count)
        return error_set(parser->error, "the compiler's option %s needs a value", word);
    words_add(parser->arena, &parser->line->compiler_options, parser->words.items[parser->next++]);
    return true;
}

static bool take_option(struct parser *parser, const char *word)
{
    struct match match = find_option(parser, word);
    if (match.row)
        return store(parser, match);
    bool for_compiler = word[1] != '-' && parser->syntax->trailing == TRAILING_ARGUMENTS;
    return for_compiler ? take_compiler_option(parser, word) : unknown_option(parser, word);
}

static void take_the_rest(struct parser *parser, word_list *list)
{
    while (parser->next < parser->words.count)
        words_add(parser->arena, list, parser->words.items[parser->next++]);
}

static bool take_word(struct parser *parser)
{
    struct command_line *line = parser->line;
    enum trailing trailing = parser->syntax->trailing;
    const char *word = parser->words.items[parser->next++];
    if (strcmp(word, "--") == 0) {
        take_the_rest(parser, trailing == TRAILING_ARGUMENTS ? &line->arguments : &line->operands);
    } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        line->help = true;
    } else if (word[0] == '-' && word[1]) {
        return take_option(parser, word);
    } else {
        words_add(parser->arena, &line->operands, word);
        if (trailing == TRAILING_COMMAND)
            take_the_rest(parser, &line->operands);
    }
    return true;
}

bool options_parse(struct arena *arena, const struct syntax *syntax, const struct option_group *groups,
                   word_list words, struct command_line *line, struct error *error)
{
    *line = (struct command_line){0};
    struct parser parser = {arena, syntax, groups, words, 0, line, error};
    while (parser.next < words.count && !line->help)
        if (!take_word(&parser))
            return false;
    if (line->help)
        return true;
    if (line->operands.count < syntax->fewest_operands)
        return error_set(error, "%s is missing", syntax->operand_name);
    if (line->operands.count > syntax->most_operands)
        return error_set(error, "unexpected argument '%s'", line->operands.items[syntax->most_operands]);
    return true;
}

bool option_number(const char *name, const char *text, struct number_range range, double *value,
                   struct error *error)
{
    double number = 0;
    if (!text)
        return true;
    if (!units_parse(text, range.quantity, &number, error)) {
        struct error cause = *error;
        error_set(error, "--%s: %s", name, cause.message);
        return error_hint(error, "%s", cause.hint);
    }
    if (number < range.least || number > range.most || (range.whole && number != floor(number)))
        return error_set(error, "--%s must be a %snumber from %.15g to %.15g, not '%s'", name,
                         range.whole ? "whole " : "", range.least, range.most, text);
    *value = number;
    return true;
}
