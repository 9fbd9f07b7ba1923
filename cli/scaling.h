/* What the commands that scale profiles share. */
#ifndef OFFGAUGE_CLI_SCALING_H
#define OFFGAUGE_CLI_SCALING_H

#include "cli/command.h"
#include "profile/scale/scale.h"

/* Fills the request's runs from the profiles at `paths`. */
bool scaling_load_runs(struct invocation *call, word_list paths, struct scale_request *request);

/* Fills the request's size from the NAME=VALUE texts of --to. A failure is a wrong usage. */
bool scaling_parse_size(struct invocation *call, word_list texts, struct scale_request *request);

#endif
