#include "profiler/pass/regions.h"

#include "profiler/pass/markers.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace offgauge
{
namespace
{

void isolateEntry(Function &function)
{
    BasicBlock &entry = function.getEntryBlock();
    SmallVector<AllocaInst *> fixed;
    for (Instruction &instruction : entry)
        if (auto *variable = dyn_cast<AllocaInst>(&instruction); variable && variable->isStaticAlloca())
            fixed.push_back(variable);
    entry.splitBasicBlock(entry.begin());
    for (AllocaInst *variable : fixed)
        variable->moveBefore(entry.getTerminator()->getIterator());
}

void splitAtMarkersAndCalls(Function &function)
{
    SmallSetVector<Instruction *, 16> starts;
    for (Instruction &instruction : instructions(function)) {
        if (is_contained({Marker::Enter, Marker::Iterate, Marker::Leave}, markerOf(instruction)))
            starts.insert(&instruction);
        else if (auto *call = dyn_cast<CallInst>(&instruction);
                 call && isRealCall(*call) && !call->isMustTailCall())
            starts.insert(call->getNextNode());
    }
    // From the back, so that each instruction moves once.
    for (Instruction *start : reverse(starts))
        start->getParent()->splitBasicBlock(start);
    for (BasicBlock &block : function)
        if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
            if (!invoke->getNormalDest()->getSinglePredecessor())
                SplitCriticalEdge(invoke, 0);
}

void splitExits(Function &function)
{
    DominatorTree tree(function);
    LoopInfo loops(tree);
    SmallVector<std::pair<Instruction *, unsigned>> edges;
    for (BasicBlock &block : function) {
        Instruction *branch = block.getTerminator();
        if (Loop *loop = loops.getLoopFor(&block); loop && isa<BranchInst, SwitchInst>(branch))
            for (unsigned i = 0; i < branch->getNumSuccessors(); i++)
                if (!loop->contains(branch->getSuccessor(i)))
                    edges.emplace_back(branch, i);
    }
    for (auto [branch, successor] : edges)
        SplitCriticalEdge(branch, successor);
}

Region *enclosing(Region *region, const Instruction &marker)
{
    while (region->parent && markerArgument(*region->enter, 0) != markerArgument(marker, 0))
        region = region->parent;
    return region->parent ? region : nullptr;
}

} // namespace

void splitIntoSegments(Function &function)
{
    EliminateUnreachableBlocks(function);
    isolateEntry(function);
    splitAtMarkersAndCalls(function);
    splitExits(function);
    DominatorTree tree(function);
    LoopInfo loops(tree);
    for (Loop *loop : loops)
        formLCSSARecursively(*loop, tree, &loops, nullptr);
}

Regions::Regions(Function &function, const LoopInfo &loops)
{
    byBlock[&function.getEntryBlock()] = &all.emplace_back();
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
        if (!block->isEntryBlock())
            visit(*block, loops);
}

// Where ways from different loops meet, as at the handler of an inlined function's exceptions, the code
// belongs to the loop that holds them all.
Region *Regions::regionOnEntry(BasicBlock &block)
{
    Region *region = nullptr;
    for (BasicBlock *predecessor : predecessors(&block)) {
        Region *other = of(predecessor);
        if (!region)
            region = other;
        while (other && !region->contains(other))
            region = region->parent;
    }
    return region ? region : &all.front();
}

void Regions::visit(BasicBlock &block, const LoopInfo &loops)
{
    Region *region = regionOnEntry(block);
    while (region->parent && block.isEHPad() && region->loop && !region->loop->contains(&block))
        region = region->parent;
    Instruction &first = block.front();
    Marker marker = markerOf(first);
    if (marker == Marker::Enter) {
        Region &added = all.emplace_back();
        added.parent = region;
        added.index = all.size() - 1;
        added.depth = region->depth + 1;
        added.enter = &first;
        region = &added;
    } else if (Region *named = marker == Marker::Iterate || marker == Marker::Leave ? enclosing(region, first)
                                                                                    : nullptr) {
        region = marker == Marker::Leave ? named->parent : named;
        if (marker == Marker::Leave) {
            leaves.emplace_back(&first, named);
        } else {
            Loop *loop = loops.getLoopFor(&block);
            named->iterate = &first;
            named->loop = loop && !loop->contains(named->enter) ? loop : nullptr;
        }
    }
    byBlock[&block] = region;
    region->blocks.push_back(&block);
    order.push_back(&block);
}

} // namespace offgauge
