// Finds values that are only ever combined by one operation whose order does not matter: reductions in
// registers, and updates of memory. Unlike LLVM's RecurrenceDescriptor it follows them through nested loops.
#ifndef OFFGAUGE_PROFILER_PASS_ACCUMULATION_H
#define OFFGAUGE_PROFILER_PASS_ACCUMULATION_H

#include "profile/vocabulary.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace offgauge
{

struct Accumulation {
    enum update update = UPDATE_NONE;
    llvm::SmallVector<llvm::StoreInst *, 2> stores;   // of the running value
    llvm::SmallVector<llvm::Instruction *, 8> values; // that it passes through
    llvm::SmallVector<llvm::PHINode *, 1>
        positions; // set together with a minimum or maximum, as its index is
};

// For a phi in the loop's header.
std::optional<Accumulation> accumulationIn(llvm::PHINode &phi, const llvm::Loop &loop);

// For a load whose value goes nowhere but back to the same address: anywhere, or else while `loop` runs.
std::optional<Accumulation> accumulationFrom(llvm::LoadInst &load, llvm::ScalarEvolution &scalars,
                                             const llvm::Loop *loop = nullptr);

} // namespace offgauge

#endif
