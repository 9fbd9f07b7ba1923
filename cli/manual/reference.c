#include "cli/manual/manual.h"

#include <string.h>

/* Every character of `marks` gets a backslash, so that Markdown shows it as it is. */
static const char *escaped(struct arena *arena, const char *text, const char *marks)
{
    char *copy = arena_alloc(arena, strlen(text) + 1, 2), *end = copy;
    for (; *text; text++) {
        if (strchr(marks, *text))
            *end++ = '\\';
        *end++ = *text;
    }
    return copy;
}

static const char *prose(struct arena *arena, const char *text)
{
    return escaped(arena, text, "\\|*<$");
}

static void print_command(struct arena *arena, const struct command *command, FILE *stream)
{
    struct usage usage = command_usage(arena, command);
    fprintf(stream, "\n## offgauge %s\n\n    offgauge %s %s\n\n%s\n", usage.name, usage.name,
            usage.syntax.synopsis, prose(arena, usage.syntax.description));
    if (usage.options.count)
        fputs("\n| Option | Meaning |\n|---|---|\n", stream);
    LIST_EACH (row, usage.options)
        fprintf(stream, "| `%s` | %s |\n", escaped(arena, option_form(arena, row), "|"),
                prose(arena, row->help));
    fputs("\nFor example:\n\n", stream);
    print_indented(usage.syntax.example, 4, stream);
}

static void print_contents(struct arena *arena, FILE *stream)
{
    fputs("| To | Use | Which does this |\n|---|---|---|\n", stream);
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++) {
        const char *title = topic_titles[topic];
        for (const struct command *const *command = commands; *command; command++) {
            if ((*command)->topic != topic)
                continue;
            fprintf(stream, "| %s | [`%s`](#offgauge-%s) | %s |\n", title, (*command)->name, (*command)->name,
                    prose(arena, (*command)->summary));
            title = "";
        }
    }
}

void manual_print_reference(struct arena *arena, FILE *stream)
{
    fputs("# Command reference\n\n"
          "<!-- Made from the option tables: offgauge help --reference > docs/reference.md -->\n\n"
          "`offgauge COMMAND --help` shows the same text. Write an option as `--name VALUE` or "
          "`--name=VALUE`;\n"
          "`--` ends the options.\n\n",
          stream);
    print_contents(arena, stream);
    for (const struct command *const *command = commands; *command; command++)
        print_command(arena, *command, stream);
}
