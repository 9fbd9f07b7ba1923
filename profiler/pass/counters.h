// The code that updates a context's counters.
#ifndef OFFGAUGE_PROFILER_PASS_COUNTERS_H
#define OFFGAUGE_PROFILER_PASS_COUNTERS_H

#include <llvm/IR/Instructions.h>

namespace offgauge
{

struct CounterUpdate {
    llvm::Instruction *before;
    llvm::Value *counters;
    unsigned index;
    llvm::Value *value; // a 64-bit integer
    bool replaces;      // else it is added
};

// In a loop of counting code that calls nothing, a counter stays in a register until the loop ends. The
// optimiser then derives it from the trip count, and can still vectorise.
void emitCounterUpdates(llvm::Function &function, llvm::ArrayRef<CounterUpdate> updates);

} // namespace offgauge

#endif
