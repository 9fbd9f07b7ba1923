#ifndef OFFGAUGE_PROFILER_PASS_INSTRUMENT_H
#define OFFGAUGE_PROFILER_PASS_INSTRUMENT_H

#include <llvm/IR/PassManager.h>

namespace offgauge
{

// Turns a marked and optimised module into one that reports to the runtime.
void instrument(llvm::Module &module, llvm::FunctionAnalysisManager &analyses);

bool isInstrumented(const llvm::Module &module);

} // namespace offgauge

#endif
