/* One run of the native program under the sampler. */
#ifndef OFFGAUGE_PROFILER_BASELINE_RECORDING_H
#define OFFGAUGE_PROFILER_BASELINE_RECORDING_H

#include "base/process.h"
#include "profiler/baseline/baseline.h"
#include "profiler/baseline/log.h"

/* A distinct stack of addresses. */
struct raw_stack {
    const uint64_t *frames; /* innermost first, as log.h describes them */
    uint32_t count;
    bool whole;
};

/* As struct log_sample, but with times from the start of the run, and within it. */
struct sample {
    uint32_t stack;
    bool is_main, blocked;
    uint64_t begin_ns, end_ns, overhead_ns, queued_ns;
};

struct recording {
    int status;
    uint64_t wall_ns;
    bool started; /* false if the sampler was not loaded */
    uint32_t threads_missed;
    double period_seconds; /* the mean between a working thread's samples, which grows in a long run */
    word_list modules;     /* paths, by their index in a frame; empty strings where they are not known */
    LIST(struct raw_stack) stacks;
    LIST(struct sample) samples;
};

/* Where the sampler's library is installed. */
bool recording_find_sampler(struct arena *arena, const char **path, struct error *error);

bool recording_make(struct arena *arena, const struct baseline_command *command, struct recording *recording,
                    struct error *error);

#endif
