#include "cli/one_target.h"

const struct option_row one_target_rows[] = {
    {"target", .letter = 't', .kind = OPTION_LIST, .offset = offsetof(struct one_target, names),
     .value_name = "NAME_OR_FILE", .help = "A GPU from 'offgauge targets', or a YAML file"},
    {"set", .kind = OPTION_LIST, .offset = offsetof(struct one_target, changes), .value_name = "KEY=VALUE",
     .help = "Change a value of the target; KEY=x2 doubles it"},
    {0},
};

int one_target_load(struct invocation *call, const struct one_target *settings, struct target *target)
{
    if (settings->names.count != 1) {
        error_set(&call->error,
                  settings->names.count ? "--target is given more than once" : "--target is missing");
        error_hint(&call->error, "name one GPU, as in --target h100; 'offgauge targets' lists them");
        return STATUS_USAGE;
    }
    bool loaded = target_load(call->arena, settings->names.items[0], settings->changes.items,
                              settings->changes.count, target, &call->error);
    return loaded ? STATUS_DONE : STATUS_FAILED;
}
