#include "cli/command.h"

bool command_parse(struct invocation *call, const struct syntax *syntax, const struct option_group *groups)
{
    if (!options_parse(call->arena, syntax, groups, call->words, &call->line, &call->error)) {
        call->status = STATUS_USAGE;
        if (!call->error.hint[0])
            error_hint(&call->error, "the form is 'offgauge %s %s'; add --help for more", call->name,
                       syntax->synopsis);
        return false;
    }
    call->status = STATUS_DONE;
    if (call->line.help)
        options_print_help(call->name, syntax, groups, stdout);
    return !call->line.help;
}
