/* offgauge help: the list of commands, one command's help, the reference page, or a completion script. */
#include "cli/manual/manual.h"
#include "cli/output.h"

enum { NO_SHELL = -1 };

struct help_settings {
    bool reference;
    int shell;
};

static const char *const shells[] = {"bash", NULL};

static const struct option_row rows[] = {
    {"reference", .kind = OPTION_FLAG, .offset = offsetof(struct help_settings, reference),
     .help = "Print the help of every command, as Markdown"},
    {"completion", .kind = OPTION_CHOICE, .offset = offsetof(struct help_settings, shell), .choices = shells,
     .help = "Print a script with which this shell completes commands, options, targets and keys"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "[COMMAND | OPTION]",
    .description = "Lists the commands, or explains one.",
    .example = "offgauge help project\nsource <(offgauge help --completion bash)",
    .operand_name = "COMMAND",
    .most_operands = 1,
};

static int explain_command(struct invocation *call)
{
    call->name = call->line.operands.items[0];
    call->words = (word_list){0};
    words_add(call->arena, &call->words, "--help");
    return command_dispatch(call);
}

static int print_overview(struct invocation *call)
{
    struct output output;
    if (!output_open(&output, &call->error))
        return STATUS_FAILED;
    manual_print_overview(output.stream);
    return output_close(&output, &(struct output_settings){0}, &call->error) ? STATUS_DONE : STATUS_FAILED;
}

static int perform(struct invocation *call)
{
    struct help_settings settings = {.shell = NO_SHELL};
    if (!command_parse(call, &syntax, (struct option_group[]){{rows, &settings}, {0}}))
        return call->status;
    if (call->line.operands.count + settings.reference + (settings.shell != NO_SHELL) > 1) {
        error_set(&call->error, "a command, --reference and --completion exclude each other");
        error_hint(&call->error, "give one of them");
        return STATUS_USAGE;
    }
    if (call->line.operands.count)
        return explain_command(call);
    if (settings.reference)
        manual_print_reference(call->arena, stdout);
    else if (settings.shell != NO_SHELL)
        manual_print_bash_completion(call->arena, stdout);
    else
        return print_overview(call);
    return STATUS_DONE;
}

const struct command help_command = {"help", TOPIC_HELP, perform,
                                     "Explain a command, or print a completion script for bash"};
