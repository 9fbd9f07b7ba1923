// Variables that note where a minimum or maximum was found: `if (a[i] < least) least = a[i], where = i`.
#ifndef OFFGAUGE_PROFILER_PASS_POSITION_H
#define OFFGAUGE_PROFILER_PASS_POSITION_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

namespace offgauge
{

// An operand of a select or a phi, which it yields just when the extreme is replaced.
using Assignments = llvm::ArrayRef<llvm::Use *>;

// The phi in the loop's header that `assigned` goes to. Null unless nothing in the loop looks at that
// variable, and only the assignments change it.
llvm::PHINode *positionSetBy(llvm::Use &assigned, Assignments assignments, const llvm::Loop &loop);

} // namespace offgauge

#endif
