#include "profiler/pass/counters.h"

#include "profiler/pass/markers.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace offgauge
{
namespace
{

// Each exit writes each counter back, so a loop with many of both is not worth it.
constexpr size_t mostWriteBacks = 1024;

void update(IRBuilder<> &builder, Value *address, Value *value, bool replaces)
{
    builder.CreateStore(
        replaces ? value : builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), address), value),
        address);
}

Value *addressOf(IRBuilder<> &builder, const CounterUpdate &counter)
{
    return builder.CreateConstInBoundsGEP1_64(builder.getInt64Ty(), counter.counters, counter.index);
}

void emitInMemory(const CounterUpdate &counter)
{
    IRBuilder<> builder(counter.before);
    update(builder, addressOf(builder, counter), counter.value, counter.replaces);
}

// An address is noted only to tell its array, so a base that the loop does not change is noted once, ahead of
// it.
bool emitAhead(const CounterUpdate &counter, const Loop &loop)
{
    auto *address = counter.replaces ? dyn_cast<PtrToIntInst>(counter.value) : nullptr;
    Value *base = address ? getUnderlyingObject(address->getPointerOperand()) : nullptr;
    if (!base || !loop.isLoopInvariant(base))
        return false;
    IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
    builder.CreateStore(builder.CreatePtrToInt(base, builder.getInt64Ty()), addressOf(builder, counter));
    return true;
}

void emitInRegister(const CounterUpdate &counter, const Loop &loop, ArrayRef<BasicBlock *> exits)
{
    IRBuilder<> builder(&loop.getHeader()->getParent()->getEntryBlock().front());
    Type *word = builder.getInt64Ty();
    Value *local = builder.CreateAlloca(word);
    builder.SetInsertPoint(loop.getLoopPreheader()->getTerminator());
    builder.CreateStore(counter.replaces
                            ? static_cast<Value *>(builder.CreateLoad(word, addressOf(builder, counter)))
                            : builder.getInt64(0),
                        local);
    builder.SetInsertPoint(counter.before);
    update(builder, local, counter.value, counter.replaces);
    for (BasicBlock *exit : exits) {
        builder.SetInsertPoint(exit->getFirstInsertionPt());
        update(builder, addressOf(builder, counter), builder.CreateLoad(word, local), counter.replaces);
    }
}

// Tracing code calls hooks, so it never qualifies.
bool callsNothing(const Loop &loop)
{
    return none_of(loop.blocks(), [](BasicBlock *block) { return any_of(*block, isRealCall); });
}

void findQuietLoops(Loop &loop, SmallVectorImpl<Loop *> &quiet)
{
    if (callsNothing(loop))
        quiet.push_back(&loop);
    else
        for (Loop *inner : loop)
            findQuietLoops(*inner, quiet);
}

} // namespace

void emitCounterUpdates(Function &function, ArrayRef<CounterUpdate> updates)
{
    DominatorTree tree(function);
    LoopInfo loops(tree);
    SmallVector<Loop *> quiet;
    for (Loop *loop : loops)
        findQuietLoops(*loop, quiet);
    MapVector<Loop *, SmallVector<const CounterUpdate *>> byLoop;
    for (Loop *loop : quiet) {
        formDedicatedExitBlocks(loop, &tree, &loops, nullptr, false);
        if (loop->hasDedicatedExits() &&
            (loop->getLoopPreheader() || InsertPreheaderForLoop(loop, &tree, &loops, nullptr, false)))
            byLoop[loop];
    }
    for (const CounterUpdate &counter : updates) {
        Loop *loop = loops.getLoopFor(counter.before->getParent());
        while (loop && !byLoop.contains(loop))
            loop = loop->getParentLoop();
        if (loop)
            byLoop[loop].push_back(&counter);
        else
            emitInMemory(counter);
    }
    for (auto &[loop, counters] : byLoop) {
        SmallVector<BasicBlock *> exits;
        loop->getUniqueExitBlocks(exits);
        for (const CounterUpdate *counter : counters) {
            if (emitAhead(*counter, *loop))
                continue;
            if (exits.size() * counters.size() <= mostWriteBacks)
                emitInRegister(*counter, *loop, exits);
            else
                emitInMemory(*counter);
        }
    }
}

} // namespace offgauge
