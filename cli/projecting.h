/* What the commands that project a profile share: their options, their targets and the projections. */
#ifndef OFFGAUGE_CLI_PROJECTING_H
#define OFFGAUGE_CLI_PROJECTING_H

#include "cli/command.h"
#include "cli/output.h"
#include "model/decide/compare.h"
#include "report/projection.h"

/* Zero it, and parse with the groups {project_rows, &settings} and {page_output_rows, &settings.output}. */
struct project_settings {
    /* As they were typed. */
    word_list target_names, overrides, offload_texts, assumed_texts[ASSUMPTION_COUNT];
    const char *host_memory, *streams, *launch_batch, *ranks_per_gpu;
    const char *cpu_speedup, *cpu_loop_speedup, *steps, *step_loop;
    struct output_settings output;
    /* Completed by project_prepare. */
    struct projection_options options;
    struct what_if what_if;
    LIST(struct target) targets;
    offload_request_list offloads;
};

extern const struct option_row project_rows[];

/* Checks all that can be checked without a profile, and loads the targets. The report may not replace one
 * of the command's operands. Returns an exit status, and fills call->error unless it is STATUS_DONE. */
int project_prepare(struct invocation *call, struct project_settings *settings);

/* The profile's projection onto each target, under the what-if options. */
bool project_study(struct invocation *call, const struct project_settings *settings,
                   const struct profile *profile, struct study *study);

/* Those that a comparison made for one of its jobs. */
struct study project_compared_study(struct arena *arena, const struct project_settings *settings,
                                    const struct comparison *comparison, size_t job);

/* A profile's study, printed. Returns an exit status. */
int project_report(struct invocation *call, const struct project_settings *settings,
                   const struct profile *profile);

/* Fails if --ranks-per-gpu is more than the job has. */
bool project_check_ranks(const struct project_settings *settings, const struct profile *profile,
                         struct error *error);

#endif
