/* Follows one memory access: its pattern, the footprints of the loops around it, and their dependences. */
#ifndef OFFGAUGE_PROFILER_RUNTIME_TRACE_H
#define OFFGAUGE_PROFILER_RUNTIME_TRACE_H

#include "profiler/runtime/state.h"

void trace_access(struct thread *thread, struct probe *probe, uintptr_t address, uint64_t bytes);

/* The array at `address` is given to code that we cannot follow. */
void trace_escape(struct thread *thread, struct probe *probe, uintptr_t address);

/* It ran `count` times in counting code, last at `address` if that is not 0. */
void trace_unseen(struct thread *thread, struct probe *probe, uintptr_t address, uint64_t count);

/* An array that a known routine is given. The probe's kind says whether it is written. */
struct operand {
    uintptr_t address;
    uint64_t lines, bytes, step;
    bool read;
};

void trace_operand(struct thread *thread, struct probe *probe, struct operand operand);

#endif
