// Puts the calls of runtime/abi.h into a function that has been described.
#ifndef OFFGAUGE_PROFILER_PASS_HOOKS_H
#define OFFGAUGE_PROFILER_PASS_HOOKS_H

#include "profiler/pass/sites.h"

#include <llvm/IR/IRBuilder.h>

namespace offgauge
{

// `table` is the function's site_function. The subject's analyses are of no use afterwards.
void insertHooks(Subject &subject, const Sites &sites, llvm::Constant *table);

llvm::CallInst *callHook(llvm::IRBuilder<> &builder, llvm::StringRef name,
                         llvm::ArrayRef<llvm::Value *> arguments, llvm::Type *result = nullptr);

} // namespace offgauge

#endif
