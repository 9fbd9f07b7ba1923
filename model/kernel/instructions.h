/* The instructions that a profile's operations become, by the pipe that runs them. */
#ifndef OFFGAUGE_MODEL_KERNEL_INSTRUCTIONS_H
#define OFFGAUGE_MODEL_KERNEL_INSTRUCTIONS_H

#include "model/kernel/nest.h"

enum pipe {
    PIPE_ISSUE, /* every instruction */
    PIPE_FP32,
    PIPE_FP64,
    PIPE_INT,
    PIPE_INT_MULTIPLY,
    PIPE_SPECIAL,
    PIPE_CONVERT64,
    PIPE_REGISTERS, /* 32-bit operands that are read */
    PIPE_COUNT
};

struct instructions {
    double counts[PIPE_COUNT];
};

void instructions_add(struct instructions *sum, const struct instructions *part, double times);
void instructions_add_op(struct instructions *sum, enum op op, double times);
/* One execution of a segment, without its accesses. */
struct instructions instructions_of_segment(const struct target *target, const struct segment *segment);

/* How long one unit takes over them, on the pipe that takes longest. */
double instructions_cycles(const struct target *target, const struct instructions *instructions);

/* How long a chain of dependent operations takes, with loads left out. */
double chain_cycles(const struct target *target, const uint32_t chain[OP_COUNT]);

#endif
