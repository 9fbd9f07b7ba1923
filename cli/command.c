#include "cli/command.h"

#include "base/suggest.h"
#include "cli/manual/manual.h"
#include "cli/output.h"

#include <string.h>

static struct usage usage_from(const struct invocation *call, const struct syntax *syntax,
                               const struct option_group *groups)
{
    struct usage usage = {.name = call->name, .syntax = *syntax};
    for (const struct option_group *group = groups; group && group->rows; group++)
        for (const struct option_row *row = group->rows; row->name; row++)
            *LIST_PUSH(call->arena, usage.options) = *row;
    return usage;
}

static bool print_help(struct invocation *call, struct usage usage)
{
    struct output output;
    if (!output_open(&output, &call->error))
        return false;
    manual_print_help(call->arena, &usage, output.stream);
    return output_close(&output, &(struct output_settings){0}, &call->error);
}

bool command_parse(struct invocation *call, const struct syntax *syntax, const struct option_group *groups)
{
    call->status = STATUS_DONE;
    if (call->usage) {
        *call->usage = usage_from(call, syntax, groups);
        return false;
    }
    if (!options_parse(call->arena, syntax, groups, call->words, &call->line, &call->error)) {
        call->status = STATUS_USAGE;
        if (!call->error.hint[0])
            error_hint(&call->error, "the form is 'offgauge %s %s'; add --help for more", call->name,
                       syntax->synopsis);
        return false;
    }
    if (call->line.help && !print_help(call, usage_from(call, syntax, groups)))
        call->status = STATUS_FAILED;
    return !call->line.help;
}

struct usage command_usage(struct arena *arena, const struct command *command)
{
    struct usage usage = {0};
    command->perform(&(struct invocation){.arena = arena, .name = command->name, .usage = &usage});
    return usage;
}

int command_dispatch(struct invocation *call)
{
    struct suggestion nearest = {.typed = call->name};
    for (const struct command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, call->name) == 0)
            return (*command)->perform(call);
        suggestion_offer(&nearest, (*command)->name);
    }
    suggestion_offer(&nearest, "--help");
    suggestion_offer(&nearest, "--version");
    error_set(&call->error, "unknown command '%s'", call->name);
    if (nearest.best)
        error_hint(&call->error, "did you mean 'offgauge %s'?", nearest.best);
    else
        error_hint(&call->error, "'offgauge --help' lists the commands");
    return STATUS_USAGE;
}
