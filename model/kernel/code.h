/* The kernel's instructions: what each segment costs, and how far loops unroll and overlap. */
#ifndef OFFGAUGE_MODEL_KERNEL_CODE_H
#define OFFGAUGE_MODEL_KERNEL_CODE_H

#include "model/kernel/executions.h"
#include "model/kernel/instructions.h"

struct segment_code {
    struct instructions arithmetic; /* what the source asks for */
    struct instructions all;        /* with its loads and stores, and their addresses */
    double chain_cycles;
};

/* One entry for each of the nest's segments. */
struct segment_code *code_generate(struct arena *arena, const struct nest *nest);

struct loop_schedule {
    double unroll;    /* iterations for each test of its exit */
    double in_flight; /* its own iterations whose loads are issued together */
    double overlap;   /* the same, counting those of loops round it once it is unrolled in full */
    double carried_cycles;
};

/* One entry for each of the nest's loops. */
struct loop_schedule *code_schedule(struct arena *arena, const struct nest *nest,
                                    const struct launch *launch);

#endif
