// Recovers the source's loops from the markers in optimised code.
#ifndef OFFGAUGE_PROFILER_PASS_REGIONS_H
#define OFFGAUGE_PROFILER_PASS_REGIONS_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>

#include <deque>

namespace offgauge
{

// The function's body, or one source loop in one inlined copy.
struct Region {
    Region *parent = nullptr;
    unsigned index = 0, depth = 0;
    llvm::Instruction *enter = nullptr, *iterate = nullptr; // markers; iterate is null if the body is dead
    llvm::Loop *loop = nullptr;             // null if the optimiser proved that it never repeats
    std::vector<llvm::BasicBlock *> blocks; // its own, in reverse post-order

    bool contains(const Region *other) const
    {
        while (other && other != this)
            other = other->parent;
        return other;
    }
};

// Splits blocks so that each is a segment: it lies in one region, runs whole or not at all, and each way out
// of a loop has a block to itself. The entry block is left with the fixed stack variables alone.
void splitIntoSegments(llvm::Function &function);

class Regions
{
public:
    Regions(llvm::Function &function, const llvm::LoopInfo &loops);

    Region *of(const llvm::BasicBlock *block) const
    {
        return byBlock.lookup(block);
    }

    std::deque<Region> all;                                       // the body first, parents before children
    std::vector<std::pair<llvm::Instruction *, Region *>> leaves; // each Leave marker, and the loop it ends
    std::vector<llvm::BasicBlock *> order;                        // every block but the entry

private:
    Region *regionOnEntry(llvm::BasicBlock &block);
    void visit(llvm::BasicBlock &block, const llvm::LoopInfo &loops);

    llvm::DenseMap<const llvm::BasicBlock *, Region *> byBlock;
};

} // namespace offgauge

#endif
