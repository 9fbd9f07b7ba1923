#include "profiler/pass/versions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace offgauge
{
namespace
{

// Each level of a nest copies all those inside it. Past these, the outer loops always run in the tracing
// version, which costs little, since their iterations are long.
constexpr unsigned tallestCopiedNest = 5, largestCopiedNest = 20000;

unsigned heightOf(const Loop &loop)
{
    unsigned inner = 0;
    for (const Loop *child : loop)
        inner = std::max(inner, heightOf(*child));
    return inner + 1;
}

void cloneBlocks(Copy &copy, Function &function)
{
    for (BasicBlock *original : copy.originals) {
        BasicBlock *block = CloneBasicBlock(original, copy.map, "", &function);
        for (Instruction &instruction : *block)
            instruction.dropDbgRecords();
        copy.map[original] = block;
        copy.blocks.push_back(block);
    }
    remapInstructionsInBlocks(copy.blocks, copy.map);
}

Value *mapped(const Copy &copy, Value *value)
{
    Value *inside = copy.of(value);
    return inside ? inside : value;
}

// In LCSSA form, every use outside the loop goes through a phi at an exit.
void joinExits(const Copy &copy)
{
    for (BasicBlock *original : copy.originals)
        for (BasicBlock *exit : successors(original))
            if (!copy.of(exit))
                for (PHINode &phi : exit->phis())
                    phi.addIncoming(mapped(copy, phi.getIncomingValueForBlock(original)), copy.of(original));
}

} // namespace

bool canCopy(const Function &function)
{
    return none_of(function, [](const BasicBlock &block) {
        return block.hasAddressTaken() || isa<CallBrInst>(block.getTerminator());
    });
}

bool isWorthCopying(const Loop &loop)
{
    size_t size = 0;
    for (const BasicBlock *block : loop.blocks())
        size += block->size();
    return loop.getHeader()->hasNPredecessors(2) && loop.getLoopLatch() && !loop.getHeader()->isEHPad() &&
           (loop.isInnermost() || (heightOf(loop) <= tallestCopiedNest && size <= largestCopiedNest));
}

std::deque<Copy> makeCopies(Function &function, const Regions &regions, const Sites &sites)
{
    std::deque<Copy> copies;
    if (!canCopy(function))
        return copies;
    for (const Region &region : regions.all) {
        if (!sites.regions[region.index].row.divertible)
            continue;
        Copy &copy = copies.emplace_back();
        copy.region = &region;
        copy.originals = region.parent ? region.loop->getBlocksVector() : regions.order;
        cloneBlocks(copy, function);
    }
    for (const Copy &copy : drop_begin(copies))
        joinExits(copy);
    return copies;
}

void divertInto(Copy &copy, Instruction &iterations)
{
    BasicBlock *header = iterations.getParent(), *copiedHeader = copy.of(header);
    BasicBlock *latch = *find_if(predecessors(copiedHeader),
                                 [&](BasicBlock *block) { return is_contained(copy.blocks, block); });
    BasicBlock *traced = header->splitBasicBlock(iterations.getNextNode());
    auto newBlock = [&] { return BasicBlock::Create(header->getContext(), "", header->getParent()); };
    BasicBlock *start = newBlock(), *step = newBlock(), *back = newBlock();

    header->getTerminator()->eraseFromParent();
    IRBuilder<> builder(header);
    builder.CreateCondBr(builder.CreateIsNull(&iterations), traced, start);
    builder.SetInsertPoint(start);
    builder.CreateBr(copiedHeader);
    builder.SetInsertPoint(back);
    builder.CreateBr(header);
    for (PHINode &phi : header->phis()) {
        PHINode *copied = copy.of(&phi);
        unsigned inside = copied->getBasicBlockIndex(latch);
        phi.addIncoming(copied->getIncomingValue(inside), back);
        copied->setIncomingBlock(inside, step);
        copied->setIncomingBlock(1 - inside, start);
        copied->setIncomingValue(1 - inside, &phi);
    }

    PHINode *done = PHINode::Create(builder.getInt64Ty(), 2, "", copiedHeader->begin());
    builder.SetInsertPoint(step);
    Value *next = builder.CreateNUWAdd(done, builder.getInt64(1));
    done->addIncoming(builder.getInt64(0), start);
    done->addIncoming(next, step);
    BranchInst *again = builder.CreateCondBr(builder.CreateICmpEQ(next, &iterations), back, copiedHeader);
    Instruction *oldBranch = latch->getTerminator();
    again->setMetadata(LLVMContext::MD_loop, oldBranch->getMetadata(LLVMContext::MD_loop));
    oldBranch->setMetadata(LLVMContext::MD_loop, nullptr);
    oldBranch->replaceSuccessorWith(copiedHeader, step);
    copy.blocks.push_back(step);
}

} // namespace offgauge
