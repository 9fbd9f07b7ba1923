#include "profiler/pass/markers.h"

#include "profiler/pass/assignments.h"
#include "profiler/pass/known_functions.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

using namespace llvm;

namespace offgauge
{
namespace
{

constexpr StringLiteral markerName = "offgauge.marker", pinnedMarkerName = "offgauge.marker.pinned";

void addMarker(BasicBlock::iterator before, Marker kind, unsigned first, unsigned second,
               const DebugLoc &location)
{
    IRBuilder<> builder(before->getParent(), before);
    Type *word = builder.getInt32Ty();
    auto *marker =
        cast<Function>(before->getModule()
                           ->getOrInsertFunction(kind == Marker::Iterate ? pinnedMarkerName : markerName,
                                                 builder.getVoidTy(), word, word, word)
                           .getCallee());
    marker->setOnlyAccessesInaccessibleMemory();
    marker->setDoesNotThrow();
    marker->setWillReturn();
    marker->setDoesNotFreeMemory();
    marker->setNoSync();
    CallInst *call = builder.CreateCall(marker, {builder.getInt32(static_cast<unsigned>(kind)),
                                                 builder.getInt32(first), builder.getInt32(second)});
    call->setDebugLoc(location);
    call->addFnAttr(Attribute::NoMerge);
    call->addFnAttr(Attribute::get(builder.getContext(), "call-inline-cost", "0"));
    // Loop rotation may copy a loop's test, but must not peel the start of its body.
    if (kind == Marker::Iterate)
        marker->setConvergent();
}

unsigned flopsOf(const Instruction &instruction)
{
    unsigned each = 0;
    if (is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul, Instruction::FDiv},
                     instruction.getOpcode()))
        each = 1;
    else if (const auto *call = dyn_cast<CallBase>(&instruction))
        each = knownCall(*call).op == OP_FP64_FUSED ? 2 : 0;
    const auto *vector = dyn_cast<FixedVectorType>(instruction.getType());
    return each * (vector ? vector->getNumElements() : 1);
}

void markFlops(BasicBlock &block)
{
    unsigned fp64 = 0, fp32 = 0;
    for (Instruction &instruction : block) {
        (instruction.getType()->getScalarSizeInBits() > 32 ? fp64 : fp32) += flopsOf(instruction);
        if ((fp64 || fp32) && (instruction.isTerminator() || isRealCall(instruction))) {
            addMarker(instruction.getIterator(), Marker::Flops, fp64, fp32, instruction.getDebugLoc());
            fp64 = fp32 = 0;
        }
    }
}

bool samePosition(const DebugLoc &a, const DebugLoc &b)
{
    return a && b && a.getLine() == b.getLine() && a.getCol() == b.getCol();
}

// A range-based for has its test and its way back at the colon.
bool isAtKeyword(const BranchInst &test, const Loop &loop, const DebugLoc &keyword)
{
    return samePosition(test.getDebugLoc(), keyword) ||
           (test.getParent() == loop.getHeader() &&
            samePosition(test.getDebugLoc(), loop.getLoopLatch()->getTerminator()->getDebugLoc()) &&
            keyword && test.getDebugLoc().getLine() == keyword.getLine());
}

bool hasExtent(const Loop &loop)
{
    return loop.getLoopID() && count_if(loop.getLoopID()->operands(), [](const MDOperand &operand) {
                                   return isa<DILocation>(operand);
                               }) > 1;
}

// Clang records a loop's extent. A loop made with goto has a label, and flang puts the test at the keyword.
DebugLoc keywordOf(const Loop &loop)
{
    if (hasExtent(loop))
        return loop.getLocRange().getStart();
    BasicBlock *header = loop.getHeader();
    for (Instruction &instruction : *header)
        for (DbgRecord &record : instruction.getDbgRecordRange())
            if (isa<DbgLabelRecord>(record))
                return record.getDebugLoc();
    // One with no test of its own is entered by a branch at its keyword.
    const DebugLoc &test = header->getTerminator()->getDebugLoc();
    return test && test.getLine() && loop.isLoopExiting(header) ? test : loop.getStartLoc();
}

unsigned lastLineOf(const Loop &loop, const DebugLoc &keyword)
{
    unsigned last = keyword ? keyword.getLine() : 0;
    if (hasExtent(loop))
        return std::max(last, loop.getLocRange().getEnd().getLine());
    for (BasicBlock *block : loop.blocks())
        for (Instruction &instruction : *block)
            if (const DebugLoc &at = instruction.getDebugLoc();
                at && keyword && at->getFile() == keyword->getFile())
                last = std::max(last, at.getLine());
    return last;
}

// The test of a for, while or do loop that comes before its body, if it has one.
BranchInst *leadingTest(const Loop &loop, const DebugLoc &keyword, const DominatorTree &tree)
{
    BranchInst *found = nullptr;
    for (BasicBlock *block : loop.blocks()) {
        auto *branch = dyn_cast<BranchInst>(block->getTerminator());
        if (!branch || !loop.isLoopExiting(block) || loop.isLoopLatch(block) ||
            !tree.dominates(block, loop.getLoopLatch()) || !isAtKeyword(*branch, loop, keyword))
            continue;
        if (!found || tree.dominates(block, found->getParent()))
            found = branch;
    }
    return found;
}

struct SourceLoop {
    DebugLoc keyword;
    unsigned id, lastLine;
    BranchInst *test;

    // The statements before a break or return are outside the cycle, yet inside the loop as written.
    bool holds(const BasicBlock &exit) const
    {
        if (!keyword || exit.isEHPad() || (test && is_contained(successors(test), &exit)))
            return false;
        const DebugLoc &at = exit.getTerminator()->getDebugLoc();
        return at && at->getFile() == keyword->getFile() && at.getLine() > keyword.getLine() &&
               at.getLine() < lastLine && isa<BranchInst>(exit.getTerminator());
    }
};

// Inner loops are marked first, so that a block that ends several leaves them in order.
BasicBlock::iterator afterLeaveMarkers(BasicBlock &exit)
{
    BasicBlock::iterator position = exit.getFirstInsertionPt();
    for (Instruction &instruction : exit)
        if (markerOf(instruction) == Marker::Leave)
            position = std::next(instruction.getIterator());
    return position;
}

void markLoop(Loop &loop, const SourceLoop &source, bool severalLatches)
{
    auto mark = [&](BasicBlock::iterator before, Marker kind, unsigned extra = 0) {
        addMarker(before, kind, source.id, extra, source.keyword);
    };
    mark(loop.getLoopPreheader()->getTerminator()->getIterator(), Marker::Enter, source.lastLine);
    BasicBlock *body = loop.getHeader();
    if (source.test)
        body = source.test->getSuccessor(loop.contains(source.test->getSuccessor(0)) ? 0 : 1);
    mark(body->getFirstInsertionPt(), Marker::Iterate);
    if (severalLatches)
        mark(loop.getLoopLatch()->getTerminator()->getIterator(), Marker::Latch);
    SmallVector<BasicBlock *> exits;
    loop.getUniqueExitBlocks(exits);
    for (BasicBlock *exit : exits)
        mark(source.holds(*exit) ? exit->getTerminator()->getIterator() : afterLeaveMarkers(*exit),
             Marker::Leave);
}

void markLoops(Function &function, unsigned &nextId)
{
    DominatorTree tree(function);
    LoopInfo loops(tree);
    SmallPtrSet<BasicBlock *, 8> severalLatches;
    for (Loop *loop : loops.getLoopsInPreorder())
        if (!loop->getLoopLatch())
            severalLatches.insert(loop->getHeader());
    for (Loop *loop : SmallVector<Loop *>(loops.begin(), loops.end()))
        simplifyLoop(loop, &tree, &loops, nullptr, nullptr, nullptr, false);
    SmallVector<Loop *, 4> ordered = loops.getLoopsInPreorder();
    for (Loop *loop : reverse(ordered)) {
        if (!loop->isLoopSimplifyForm())
            continue;
        DebugLoc keyword = keywordOf(*loop);
        markLoop(*loop, {keyword, nextId++, lastLineOf(*loop, keyword), leadingTest(*loop, keyword, tree)},
                 severalLatches.contains(loop->getHeader()));
    }
}

} // namespace

void markSource(Module &module, FunctionAnalysisManager &)
{
    unsigned nextId = 0;
    for (Function &function : module) {
        if (!canInstrument(function))
            continue;
        function.removeFnAttr(Attribute::OptimizeNone);
        expandAssignments(function);
        for (BasicBlock &block : function)
            markFlops(block);
        markLoops(function, nextId);
    }
}

Marker markerOf(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallInst>(&instruction);
    if (!call || !call->getCalledFunction() || !call->getCalledFunction()->getName().starts_with(markerName))
        return Marker::None;
    return static_cast<Marker>(cast<ConstantInt>(call->getArgOperand(0))->getZExtValue());
}

unsigned markerArgument(const Instruction &marker, unsigned index)
{
    return cast<ConstantInt>(marker.getOperand(index + 1))->getZExtValue();
}

void removeMarkers(Module &module)
{
    for (StringRef name : {markerName, pinnedMarkerName})
        if (Function *marker = module.getFunction(name))
            for (User *call : make_early_inc_range(marker->users()))
                cast<Instruction>(call)->eraseFromParent();
}

bool canInstrument(const Function &function)
{
    return !function.isDeclaration() && !function.hasFnAttribute(Attribute::Naked) &&
           !function.isPresplitCoroutine() &&
           // An indirect function's resolver runs before thread-local storage exists.
           none_of(function.users(), [](const User *user) { return isa<GlobalIFunc>(user); });
}

bool isRealCall(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallBase>(&instruction);
    return call && markerOf(instruction) == Marker::None && !knownCall(*call).isInline();
}

} // namespace offgauge
