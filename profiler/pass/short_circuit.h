// Flags that are combined by a short-circuit operator: `ok = ok && test`.
#ifndef OFFGAUGE_PROFILER_PASS_SHORT_CIRCUIT_H
#define OFFGAUGE_PROFILER_PASS_SHORT_CIRCUIT_H

#include <llvm/IR/Instructions.h>

#include <optional>

namespace offgauge
{

struct ShortCircuit {
    llvm::Instruction *result;                      // a select or a phi
    bool sticksAt;                                  // true for ||, false for &&
    llvm::SmallVector<llvm::BasicBlock *, 2> edges; // by which a phi gets the operator's value
};

// `condition` steers a branch or a select, and is `whenSet` just when the flag is set. It must decide nothing
// but whether the flag stays as it is or takes another truth value.
std::optional<ShortCircuit> shortCircuitOn(llvm::Use &condition, bool whenSet,
                                           llvm::function_ref<bool(llvm::Value *)> isFlag);

// Whether it could be skipped or repeated with no change to the program's results.
bool onlyComputes(const llvm::Instruction &instruction);

} // namespace offgauge

#endif
