// Makes the counting versions of a function: a copy of its whole body, and of each loop with all it holds.
// The original blocks become the tracing version.
#ifndef OFFGAUGE_PROFILER_PASS_VERSIONS_H
#define OFFGAUGE_PROFILER_PASS_VERSIONS_H

#include "profiler/pass/sites.h"

#include <llvm/Transforms/Utils/ValueMapper.h>

namespace offgauge
{

struct Copy {
    const Region *region = nullptr;
    std::vector<llvm::BasicBlock *> originals, blocks;
    llvm::ValueToValueMapTy map;

    // Null for what lies outside the copy.
    template <class Kind> Kind *of(Kind *original) const
    {
        return llvm::cast_or_null<Kind>(map.lookup(original));
    }
};

// False for a function that takes the addresses of its own labels.
bool canCopy(const llvm::Function &function);
bool isWorthCopying(const llvm::Loop &loop);

// One for each divertible region. The body's comes first, and nothing leads to it yet. A loop's copy leaves
// by the original's exits.
std::deque<Copy> makeCopies(llvm::Function &function, const Regions &regions, const Sites &sites);

// At `iterations`, which is in the loop's header and is computed there: if it is not 0, runs that many
// iterations in the copy and comes back to the header.
void divertInto(Copy &copy, llvm::Instruction &iterations);

} // namespace offgauge

#endif
