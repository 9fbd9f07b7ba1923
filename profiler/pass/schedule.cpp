#include "profiler/pass/schedule.h"

#include "profiler/pass/markers.h"
#include "profiler/pass/operations.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace offgauge
{
namespace
{

// Bounds the quadratic work on very long loop bodies.
constexpr size_t storesCompared = 64;

struct Chain {
    unsigned cycles = 0;
    std::array<uint16_t, OP_COUNT> ops{};

    void extend(enum op op)
    {
        if (!nominalLatency(op))
            return;
        cycles += nominalLatency(op);
        ops[op]++;
    }

    void keepLonger(const Chain &other)
    {
        if (other.cycles > cycles)
            *this = other;
    }
};

// When a value is ready, counted from the start of a stretch of code between inner loops.
struct Readiness {
    Chain chain;
    unsigned stage = 0;

    void keepLater(const Readiness &other)
    {
        chain.keepLonger(other.chain);
        stage = std::max(stage, other.stage);
    }
};

struct BlockState {
    const BasicBlock *stretch = nullptr;
    unsigned controlStage = 0; // when the branches that lead here are decided
    Readiness latest;          // of this block and those that dominate it
};

class Scheduler
{
public:
    Scheduler(Subject &subject, const Region &region) : subject(subject), region(region)
    {
    }

    // Returns what the block adds to its dominators.
    Readiness add(BasicBlock &block)
    {
        BlockState state = stateOnEntry(block);
        Readiness before = state.latest;
        blocks[&block] = state;
        for (Instruction &instruction : block)
            state.latest.keepLater(add(instruction, state));
        blocks[&block] = state;
        Readiness added{{}, state.latest.stage - before.stage};
        for (int op = 0; op < OP_COUNT; op++)
            added.chain.ops[op] = std::max(0, state.latest.chain.ops[op] - before.chain.ops[op]);
        return added;
    }

    DenseMap<const Instruction *, unsigned> issueStage;

private:
    BlockState stateOnEntry(BasicBlock &block)
    {
        BasicBlock *dominator = subject.dominators.getNode(&block)->getIDom()->getBlock();
        auto found = blocks.find(dominator);
        if (found == blocks.end() || (region.loop && region.loop->getHeader() == &block))
            return {&block, 0, {}};
        BlockState state = found->second;
        if (!subject.postDominators.dominates(&block, dominator))
            state.controlStage = std::max(state.controlStage, ready.lookup(dominator->getTerminator()).stage);
        return state;
    }

    bool inStretch(const Instruction *instruction, const BlockState &state) const
    {
        auto found = blocks.find(instruction->getParent());
        return found != blocks.end() && found->second.stretch == state.stretch;
    }

    Readiness add(Instruction &instruction, const BlockState &state)
    {
        Readiness when;
        for (Value *operand : instruction.operands())
            if (auto *input = dyn_cast<Instruction>(operand); input && inStretch(input, state))
                when.keepLater(ready.lookup(input));
        when.chain.extend(operationOf(instruction, subject).op);
        if (instruction.mayReadOrWriteMemory() && markerOf(instruction) == Marker::None) {
            when.stage =
                std::max({when.stage, state.controlStage, stageOfAliasingStores(instruction, state)});
            issueStage[&instruction] = when.stage;
            when.stage +=
                isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) && !instruction.use_empty();
            if (auto *store = dyn_cast<StoreInst>(&instruction))
                stores.push_back(store);
        }
        return ready[&instruction] = when;
    }

    unsigned stageOfAliasingStores(Instruction &instruction, const BlockState &state)
    {
        unsigned stage = 0;
        if (auto *load = dyn_cast<LoadInst>(&instruction))
            for (StoreInst *store : ArrayRef(stores).take_back(storesCompared))
                if (issueStage[store] > stage && inStretch(store, state) &&
                    !subject.aliases.isNoAlias(MemoryLocation::get(store), MemoryLocation::get(load)))
                    stage = issueStage[store];
        return stage;
    }

    Subject &subject;
    const Region &region;
    DenseMap<const BasicBlock *, BlockState> blocks;
    DenseMap<const Instruction *, Readiness> ready;
    SmallVector<StoreInst *> stores;
};

Chain carriedBy(PHINode &phi, const Region &region, Subject &subject)
{
    DenseMap<const Value *, Chain> reached{{&phi, {}}};
    for (BasicBlock *block : region.blocks) {
        for (Instruction &instruction : *block) {
            std::optional<Chain> longest;
            for (Value *operand : instruction.operands())
                if (auto input = reached.find(operand);
                    input != reached.end() && (!longest || input->second.cycles > longest->cycles))
                    longest = input->second;
            if (!longest || (isa<PHINode>(instruction) && block == phi.getParent()))
                continue;
            longest->extend(isa<LoadInst>(instruction) ? OP_LOAD : operationOf(instruction, subject).op);
            reached[&instruction] = *longest;
        }
    }
    return reached.lookup(phi.getIncomingValueForBlock(region.loop->getLoopLatch()));
}

// After unrolling, a compiler can tell a[i] from a[i + 1], but not from b[i + 1] unless a is restrict.
bool mayAliasLater(StoreInst &store, LoadInst &load, Subject &subject)
{
    ScalarEvolution &scalars = subject.scalars;
    const SCEV *stored = scalars.getSCEV(store.getPointerOperand());
    if (isa<SCEVAddRecExpr>(stored) && stored == scalars.getSCEV(load.getPointerOperand()))
        return false;
    return !subject.aliases.isNoAlias(
        MemoryLocation::getBeforeOrAfter(store.getPointerOperand(), store.getAAMetadata()),
        MemoryLocation::getBeforeOrAfter(load.getPointerOperand(), load.getAAMetadata()));
}

bool hasAliasing(const Loop &loop, Subject &subject)
{
    SmallVector<StoreInst *> stores;
    SmallVector<LoadInst *> loads;
    for (BasicBlock *block : loop.blocks()) {
        for (Instruction &instruction : *block) {
            if (auto *store = dyn_cast<StoreInst>(&instruction))
                stores.push_back(store);
            else if (auto *load = dyn_cast<LoadInst>(&instruction))
                loads.push_back(load);
            else if (isRealCall(instruction) &&
                     cast<CallBase>(instruction).getMemoryEffects().getModRef(IRMemLocation::Other) ==
                         ModRefInfo::ModRef)
                return true;
        }
    }
    return any_of(ArrayRef(stores).take_front(storesCompared), [&](StoreInst *store) {
        return any_of(loads, [&](LoadInst *load) { return mayAliasLater(*store, *load, subject); });
    });
}

// Values from outside the loop are left out: a kernel's arguments need no registers.
unsigned peakLiveWords(const Loop &loop, Subject &subject)
{
    DenseMap<const Instruction *, unsigned> position;
    DenseMap<const Loop *, unsigned> loopEnd;
    SmallVector<Instruction *> ordered;
    for (BasicBlock *block : subject.regions.order) {
        if (!loop.contains(block))
            continue;
        for (Instruction &instruction : *block) {
            position[&instruction] = ordered.size();
            ordered.push_back(&instruction);
        }
        for (const Loop *inner = subject.loops.getLoopFor(block); inner; inner = inner->getParentLoop())
            loopEnd[inner] = ordered.size() - 1;
    }
    std::vector<int> change(ordered.size() + 1);
    for (Instruction *value : ordered) {
        const auto *element = dyn_cast<GetElementPtrInst>(value);
        if (!value->getType()->isSized() || (element && element->hasAllConstantIndices()))
            continue;
        unsigned last = position[value];
        for (Use &use : value->uses()) {
            auto *user = cast<Instruction>(use.getUser());
            if (auto *phi = dyn_cast<PHINode>(user))
                user = phi->getIncomingBlock(use)->getTerminator();
            last = std::max(last, position.lookup(user));
            for (const Loop *inner = subject.loops.getLoopFor(user->getParent());
                 inner && !inner->contains(value); inner = inner->getParentLoop())
                last = std::max(last, loopEnd.lookup(inner));
        }
        uint64_t bits = value->getDataLayout().getTypeSizeInBits(value->getType()).getKnownMinValue();
        int words = static_cast<int>((bits + 30) / 32);
        change[position[value]] += words;
        change[last] -= words;
    }
    int live = 0, peak = 0;
    for (int step : change)
        peak = std::max(peak, live += step);
    return peak;
}

} // namespace

void schedule(Subject &subject, const Region &region, Sites &sites)
{
    site_region &row = sites.regions[region.index].row;
    Scheduler scheduler(subject, region);
    DenseMap<const BasicBlock *, Readiness> added;
    for (BasicBlock *block : region.blocks)
        added[block] = scheduler.add(*block);
    for (SegmentSite &segment : MutableArrayRef(sites.segments).slice(row.first_segment, row.segment_count)) {
        copy(added[segment.block].chain.ops, segment.row.chain);
        segment.row.stages = added[segment.block].stage;
    }
    for (AccessSite &access : MutableArrayRef(sites.accesses).slice(row.first_access, row.access_count))
        access.row.stage = scheduler.issueStage.lookup(access.instruction);
    if (!region.loop || !region.loop->getLoopLatch())
        return;
    Chain carried;
    for (PHINode &phi : region.loop->getHeader()->phis())
        if (!subject.evolution.isInduction(phi))
            carried.keepLonger(carriedBy(phi, region, subject));
    copy(carried.ops, row.carried);
    row.aliasing = hasAliasing(*region.loop, subject);
    row.live_words = peakLiveWords(*region.loop, subject);
}

} // namespace offgauge
