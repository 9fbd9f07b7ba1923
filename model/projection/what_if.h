/* Questions about a program that is a little different from the one that was profiled. */
#ifndef OFFGAUGE_MODEL_PROJECTION_WHAT_IF_H
#define OFFGAUGE_MODEL_PROJECTION_WHAT_IF_H

#include "model/projection/offload.h"

struct assumed_loop {
    struct offload_request request;
    enum assumption assumption;
};

/* Zeroed, it changes nothing. */
struct what_if {
    LIST(struct assumed_loop) loops;
    bool fp32;                        /* fp64 operations and data become fp32 on the GPU */
    double cpu_speedup;               /* the CPU runs everything this many times as fast */
    double cpu_loop_speedup;          /* and the loops that can run on threads this much faster again */
    double steps, step_factor;        /* the step loop has this many iterations, or this many times its own */
    struct offload_request step_loop; /* without a text, program_from finds it */
};

/* Whether CPU times are no longer the measured ones. */
bool what_if_scales_cpu(const struct what_if *what_if);

/* Fails for a loop that the profile lacks, and for assumptions that contradict each other. */
bool program_assuming(struct arena *arena, const struct profile *profile, const struct what_if *what_if,
                      struct program *program, struct error *error);

#endif
