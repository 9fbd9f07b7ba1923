/* --target and --set, for the commands that work on exactly one GPU. */
#ifndef OFFGAUGE_CLI_ONE_TARGET_H
#define OFFGAUGE_CLI_ONE_TARGET_H

#include "cli/command.h"
#include "model/target.h"

struct one_target {
    word_list names, changes;
};

extern const struct option_row one_target_rows[];

/* Returns an exit status. */
int one_target_load(struct invocation *call, const struct one_target *settings, struct target *target);

#endif
