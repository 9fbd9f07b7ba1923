/* What this machine allows: PAPI's answers, the kernel's, and why either refuses. */
#ifndef OFFGAUGE_PROFILER_COUNTERS_MACHINE_H
#define OFFGAUGE_PROFILER_COUNTERS_MACHINE_H

#include "base/process.h"

#include <stdint.h>

/* Clauses without a capital or a full stop. */
struct refusal {
    const char *cause, *fix;
};

struct probed_event {
    const char *error; /* PAPI's; NULL if it can be counted */
    bool known, forbidden;
    bool machine_wide;
    uint32_t run;
};

struct probe {
    const char *version;  /* of PAPI; NULL if this build has none */
    const char *disabled; /* why PAPI cannot count the processor's events; empty if it thinks that it can */
    bool software;        /* it has software-defined events */
    word_list pmus;
    struct probed_event *events; /* in the order asked */
};

/* A file of lib/offgauge/, or NULL if the build lacks it. */
const char *machine_tool(struct arena *arena, const char *name);

/* Opens and reads each event for real. With `heartbeat`, the first joins every run. */
bool machine_probe(struct arena *arena, word_list events, bool heartbeat, struct probe *probe,
                   struct error *error);

/* Why PAPI refused an event. */
struct refusal machine_explain(struct arena *arena, const struct probe *probe, const char *event,
                               const struct probed_event *answer);

/* For "PMU*::EVENT": the event on each memory controller of each socket. Any other name gives itself. */
word_list machine_expand(struct arena *arena, const char *event);

/* On a processor with two kinds of core, confines this process and those that it starts to the kind that
 * has the counters. Returns whether it did. */
bool machine_pin_to_counted_cores(void);

#endif
