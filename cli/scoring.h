/* offgauge validate --target: scores the model against offgauge-bench's measurements of a GPU. */
#ifndef OFFGAUGE_CLI_SCORING_H
#define OFFGAUGE_CLI_SCORING_H

#include "cli/command.h"
#include "cli/output.h"

struct scoring_settings {
    word_list targets, overrides, only;
    const char *tolerance, *repeats;
    /* For running the bench. */
    const char *device, *save_path;
    bool quick;
};

extern const struct option_row scoring_rows[];

/* With or without its sign, the number is a percentage. NULL gives the default. */
bool scoring_parse_tolerance(struct invocation *call, const char *text, double *share);

/* Scores the results in the command's operand, or runs the bench if there is none. Returns an exit status. */
int scoring_perform(struct invocation *call, const struct scoring_settings *settings,
                    const struct output_settings *output);

#endif
