// Which GPU operations an instruction becomes.
#ifndef OFFGAUGE_PROFILER_PASS_OPERATIONS_H
#define OFFGAUGE_PROFILER_PASS_OPERATIONS_H

#include "profiler/pass/sites.h"

namespace offgauge
{

struct Operation {
    enum op op = OP_COUNT; // OP_COUNT: it costs nothing
    unsigned count = 0;
    bool threeRegisters = false;
};

Operation operationOf(llvm::Instruction &instruction, Subject &subject);

// Typical cycles until the result is ready. They only rank chains and share out measured CPU time; each
// target has its own figures.
unsigned nominalLatency(enum op op);

} // namespace offgauge

#endif
