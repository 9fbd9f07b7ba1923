// What ties a loop's iterations together outside memory: variables that they pass on, and its exits.
#ifndef OFFGAUGE_PROFILER_PASS_CONTROL_H
#define OFFGAUGE_PROFILER_PASS_CONTROL_H

#include "profiler/pass/sites.h"

namespace offgauge
{

// The ways out of a loop that data decides. Each is the block that only that exit leads to.
llvm::SmallVector<llvm::BasicBlock *> dataExits(Subject &subject, const llvm::Loop &loop);

// Fills each loop's reductions and scalar dependence, and marks the loads that steer it.
void describeControl(Subject &subject, Sites &sites);

} // namespace offgauge

#endif
