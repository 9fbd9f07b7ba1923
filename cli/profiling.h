/* What `run` and `analyze` share: the options that say how to record a profile, and saving it. */
#ifndef OFFGAUGE_CLI_PROFILING_H
#define OFFGAUGE_CLI_PROFILING_H

#include "cli/command.h"
#include "profiler/launch/launch.h"

struct profiling {
    word_list parameter_texts, only;
    bool exhaustive;
    LIST(struct parameter) parameters; /* filled by profiling_parse */
};

extern const struct option_row profiling_options[];

bool profiling_parse(struct invocation *call, struct profiling *profiling);

/* Whether `path` can be written, and is none of the command's `inputs`. */
bool profiling_check_output(struct invocation *call, const char *path, word_list inputs);

/* launch_profile, with the profiling's options. */
bool profiling_launch(struct invocation *call, const struct profiling *profiling,
                      struct launch_request request, struct launch_result *result);

/* Prints the warnings on standard error, and says where a profile that was meant for `path` has been saved.
 */
void profiling_announce(const struct launch_result *result, const char *path, const char *saved);

/* launch_save, and then profiling_announce. */
bool profiling_save(struct invocation *call, const struct launch_result *result, const char *path);

/* interrupts_release. An interrupt that came ends us there, before main could print the error. */
void profiling_end(const struct invocation *call, sigset_t before);

#endif
