// The memory accesses and calls of one instruction.
#ifndef OFFGAUGE_PROFILER_PASS_ACCESSES_H
#define OFFGAUGE_PROFILER_PASS_ACCESSES_H

#include "profiler/pass/sites.h"

namespace offgauge
{

// Appends to sites.accesses and sites.calls. The instruction belongs to the segment that is added next.
void describeAccesses(Subject &subject, llvm::Instruction &instruction, Sites &sites);

// Once all accesses are there: marks updates, and the loads that affine addresses rest on.
void relateAccesses(Subject &subject, Sites &sites);

} // namespace offgauge

#endif
