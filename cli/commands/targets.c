/* offgauge targets: lists the built-in targets, or shows one in full. */
#include "report/targets.h"
#include "cli/command.h"
#include "cli/output.h"

#include <string.h>

struct targets_settings {
    struct output_settings output;
    word_list changes;
};

static const struct option_row rows[] = {
    {.name = "set",
     .kind = OPTION_LIST,
     .offset = offsetof(struct targets_settings, changes),
     .value_name = "KEY=VALUE",
     .help = "With 'show': change one of the target's values; KEY=x2 doubles it"},
    {0},
};

static const struct syntax syntax = {
    .synopsis = "[show NAME_OR_FILE] [OPTION]...",
    .description =
        "Lists the built-in GPUs. With 'show', prints one as a complete YAML file, with the source of "
        "each value, that can be edited and given to --target.",
    .example = "offgauge targets\n"
               "offgauge targets show h100 --set name=my-gpu --set 'dram_bandwidth=4 TB/s' > my-gpu.yaml",
    .operand_name = "argument",
    .most_operands = 2,
};

static int list_targets(struct invocation *call, const struct targets_settings *settings)
{
    LIST(struct listed_target) targets = {0};
    for (const struct builtin_target *builtin = builtin_targets; builtin->name; builtin++) {
        struct listed_target *listed = LIST_PUSH(call->arena, targets);
        listed->short_name = builtin->short_name;
        if (!target_load(call->arena, builtin->name, NULL, 0, &listed->target, &call->error))
            return STATUS_FAILED;
    }
    if (settings->output.format == FORMAT_JSON)
        targets_print_json(targets.items, targets.count, stdout);
    else if (settings->output.format == FORMAT_CSV)
        targets_print_csv(targets.items, targets.count, stdout);
    else
        targets_print_text(targets.items, targets.count, stdout);
    return STATUS_DONE;
}

static int show_target(struct invocation *call, const char *name, const struct targets_settings *settings)
{
    struct target target;
    if (!target_load(call->arena, name, settings->changes.items, settings->changes.count, &target,
                     &call->error))
        return STATUS_FAILED;
    if (settings->output.format == FORMAT_JSON)
        target_print_json(&target, stdout);
    else if (settings->output.format == FORMAT_CSV)
        target_print_csv(&target, stdout);
    else
        target_print_yaml(&target, stdout);
    return STATUS_DONE;
}

static int perform(struct invocation *call)
{
    struct targets_settings settings = {0};
    if (!command_parse(call, &syntax,
                       (struct option_group[]){{rows, &settings}, {format_rows, &settings.output}, {0}}))
        return call->status;
    word_list operands = call->line.operands;
    if (operands.count == 0 && settings.changes.count == 0)
        return list_targets(call, &settings);
    if (operands.count == 2 && strcmp(operands.items[0], "show") == 0)
        return show_target(call, operands.items[1], &settings);
    error_set(&call->error, "expected 'offgauge targets' or 'offgauge targets show NAME_OR_FILE'");
    error_hint(&call->error, "for example, 'offgauge targets show h100'");
    return STATUS_USAGE;
}

const struct command targets_command = {"targets", TOPIC_DEVICES, perform,
                                        "List the built-in GPUs, or show one in full"};
