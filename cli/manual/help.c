#include "cli/manual/manual.h"
#include "report/text.h"

#include <string.h>

enum { HELP_COLUMN = 32, GAP = 2 };

const char *const topic_titles[TOPIC_COUNT] = {
    [TOPIC_PROFILING] = "Profile a program",
    [TOPIC_ESTIMATING] = "Estimate and decide",
    [TOPIC_DEVICES] = "Look at GPUs",
    [TOPIC_CHECKING] = "Check the estimates",
    [TOPIC_HELP] = "Learn more",
};

static void print_topic(enum topic topic, FILE *stream)
{
    bool titled = false;
    for (const struct command *const *command = commands; *command; command++) {
        if ((*command)->topic != topic)
            continue;
        if (!titled)
            fprintf(stream, "\n%s:\n", topic_titles[topic]);
        titled = true;
        fprintf(stream, "  %-10s %s\n", (*command)->name, (*command)->summary);
    }
}

void manual_print_overview(FILE *stream)
{
    fputs("offgauge estimates which loops of a CPU program are worth moving to which GPU.\n\n"
          "Usage: offgauge COMMAND [OPTION]...\n"
          "       offgauge --version\n",
          stream);
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        print_topic(topic, stream);
    fputs("\nExample, for a program of a few files:\n"
          "  offgauge analyze examples/heat.c --target h100\n\n"
          "Example, for a project with its own build:\n"
          "  make CC=offgauge-cc CXX=offgauge-c++ FC=offgauge-fc\n"
          "  offgauge run -o app.profile --baseline ./app-native -- ./app input.dat\n"
          "  offgauge project app.profile --target h100\n",
          stream);
}

const char *option_form(struct arena *arena, const struct option_row *row)
{
    const char *form = row->letter ? arena_format(arena, "-%c, --%s", row->letter, row->name)
                                   : arena_format(arena, "--%s", row->name);
    if (row->alias)
        form = arena_format(arena, "%s, --%s", form, row->alias);
    return row->kind == OPTION_FLAG ? form
                                    : arena_format(arena, "%s %s", form, option_value_name(arena, row));
}

static void print_option(struct arena *arena, const struct option_row *row, FILE *stream)
{
    int column = fprintf(stream, "  %s%s", row->letter ? "" : "    ", option_form(arena, row));
    if (column + GAP > HELP_COLUMN)
        fprintf(stream, "\n%*s", HELP_COLUMN, "");
    else
        fprintf(stream, "%*s", HELP_COLUMN - column, "");
    text_wrap(stream, row->help, HELP_COLUMN, HELP_COLUMN);
}

void print_indented(const char *text, int indent, FILE *stream)
{
    for (; *text; text += strspn(text, "\n")) {
        int length = (int)strcspn(text, "\n");
        fprintf(stream, "%*s%.*s\n", indent, "", length, text);
        text += length;
    }
}

void manual_print_help(struct arena *arena, const struct usage *usage, FILE *stream)
{
    fprintf(stream, "Usage: offgauge %s %s\n\n", usage->name, usage->syntax.synopsis);
    text_wrap(stream, usage->syntax.description, 0, 0);
    fputs("\nOptions:\n", stream);
    LIST_EACH (row, usage->options)
        print_option(arena, row, stream);
    print_option(arena, &(struct option_row){.name = "help", .letter = 'h', .help = "Show this text"},
                 stream);
    fputs("\nExample:\n", stream);
    print_indented(usage->syntax.example, GAP, stream);
}
