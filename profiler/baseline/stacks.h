/* Turns stacks of addresses into stacks of positions in the profiled source. */
#ifndef OFFGAUGE_PROFILER_BASELINE_STACKS_H
#define OFFGAUGE_PROFILER_BASELINE_STACKS_H

#include "profiler/baseline/sources.h"
#include "profiler/baseline/timeline.h"

typedef LIST(struct site) site_list;

struct stack {
    site_list frames;    /* outermost first, inlined calls included; only those in the profile's files */
    bool cut;            /* the walk did not reach the thread's first frame */
    bool through_openmp; /* so its callers are not those of the serial build */
    bool openmp_worker;  /* it starts in the runtime, without the code that began the region */
    bool ends_in_libc;   /* straight from its innermost frame */
    bool in_mpi;
    double seconds;
    uint64_t samples;
};

struct stacks {
    LIST(struct stack) list;   /* one for each of the recording's, with no time yet */
    enum activity *activities; /* likewise */
    bool shares_source;        /* the build has line information for at least one of the profile's files */
    bool has_mpi;              /* as a shared library, so that its frames can be told */
    const char *newer_source;  /* one that was changed after the build that holds its code; or NULL */
};

struct stacks stacks_resolve(struct arena *arena, const struct recording *recording, struct sources *sources);

#endif
