/* The last step of both `offgauge project` and `offgauge analyze`: project a profile and print the report. */
#ifndef OFFGAUGE_CLI_PROJECTING_H
#define OFFGAUGE_CLI_PROJECTING_H

#include "cli/command.h"
#include "cli/output.h"
#include "model/projection/projection.h"

/* Zero it, and parse with the groups {project_rows, &settings} and {output_rows, &settings.output}. */
struct project_settings {
    word_list target_names, overrides, offload_texts;
    struct projection_options options;
    struct output_settings output;
    /* Filled by project_prepare. */
    LIST(struct target) targets;
    offload_request_list offloads;
};

extern const struct option_row project_rows[];

/* Both return an exit status, and fill call->error unless it is STATUS_DONE. */

/* Checks all that can be checked without a profile, and loads the targets. The report may not replace one
 * of the command's operands. */
int project_prepare(struct invocation *call, struct project_settings *settings);
int project_report(struct invocation *call, const struct project_settings *settings,
                   const struct profile *profile);

#endif
