/* The options of `run` that read counters, and the run that they lead to. */
#ifndef OFFGAUGE_CLI_COUNTING_H
#define OFFGAUGE_CLI_COUNTING_H

#include "cli/profiling.h"
#include "profiler/counters/counters.h"

struct counting_settings {
    bool wanted;
    const char *events, *repeat_text, *most_runs_text;
    /* Filled by counting_prepare. */
    uint32_t repeats;
    bool instrumented;
    struct plan plan; /* it has no runs if no counters are to be read */
};

extern const struct option_row counting_options[];

/* Checks the options, and tests the counters, before the program runs. Anything but STATUS_DONE is the
 * command's status. `native` is the --baseline, or NULL. */
int counting_prepare(struct invocation *call, struct counting_settings *settings,
                     const struct profiling *profiling, const char *native, bool several_ranks);

/* profiling_launch, with whatever counters were prepared. */
bool counting_launch(struct invocation *call, const struct counting_settings *settings,
                     const struct profiling *profiling, struct launch_request request,
                     struct launch_result *result);

#endif
