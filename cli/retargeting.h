/* What `offgauge import` and `offgauge project` share for a measured GPU run. */
#ifndef OFFGAUGE_CLI_RETARGETING_H
#define OFFGAUGE_CLI_RETARGETING_H

#include "cli/command.h"
#include "cli/output.h"
#include "report/gpu_run.h"

/* Zero it, and parse with the group {retarget_rows, &settings}. */
struct retarget_settings {
    word_list target_names, changes;
    const char *measured_on;
    int assumed; /* among the choices of --assume-bound */
};

extern const struct option_row retarget_rows[];

/* Sets study->source: the target that the user names, or else the built-in one that the run's device is. */
bool retarget_find_source(struct invocation *call, const char *measured_on, word_list changes,
                          struct run_study *study);

/* Adds a projection for each target, and notes on what is assumed. */
bool retarget_project(struct invocation *call, const struct retarget_settings *settings,
                      struct run_study *study);

bool run_study_print(struct invocation *call, const struct run_study *study,
                     const struct output_settings *settings);

/* Whether this is a regular file from `offgauge import -o` that holds a GPU run. */
bool is_gpu_run_file(const char *path);

/* `offgauge project` for such a file. It reads the command line again, and returns an exit status. */
int project_gpu_run(struct invocation *call, const struct syntax *syntax);

#endif
