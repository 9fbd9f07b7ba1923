// Markers are calls, put in before any optimisation, that pin down what the source said: where each loop
// begins, iterates and ends, and how many floating-point operations each piece of code has. They touch no
// memory of the program's, so they travel through inlining without hindering the analysis of accesses.
#ifndef OFFGAUGE_PROFILER_PASS_MARKERS_H
#define OFFGAUGE_PROFILER_PASS_MARKERS_H

#include <llvm/IR/Instructions.h>
#include <llvm/IR/PassManager.h>

namespace offgauge
{

enum class Marker {
    None,
    Enter,   // (loop, last line), located at the loop's keyword
    Iterate, // (loop, 0), where the body begins
    Leave,   // (loop, 0)
    Latch,   // keeps a loop with several ways back from being split in two
    Flops,   // (fp64, fp32)
};

void markSource(llvm::Module &module, llvm::FunctionAnalysisManager &analyses);

Marker markerOf(const llvm::Instruction &instruction);
unsigned markerArgument(const llvm::Instruction &marker, unsigned index);
void removeMarkers(llvm::Module &module);

bool canInstrument(const llvm::Function &function);

// A call that may run instrumented code, or may not come back. It ends a segment.
bool isRealCall(const llvm::Instruction &instruction);

} // namespace offgauge

#endif
