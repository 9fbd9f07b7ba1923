#include "profiler/pass/control.h"

#include "profiler/pass/accumulation.h"
#include "profiler/pass/markers.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace offgauge
{
namespace
{

Value *conditionOf(BasicBlock &exiting)
{
    Instruction *branch = exiting.getTerminator();
    return isa<BranchInst, SwitchInst>(branch) && branch->getNumSuccessors() > 1 ? branch->getOperand(0)
                                                                                 : nullptr;
}

// The first instruction with a source line that a value comes from, or that it goes to.
const Instruction *nearestLocated(Value *start, const Loop &loop, bool forwards)
{
    SmallSetVector<Value *, 8> values;
    values.insert(start);
    for (size_t i = 0; i < values.size(); i++) {
        auto *instruction = dyn_cast<Instruction>(values[i]);
        if (!instruction || !loop.contains(instruction))
            continue;
        if (!isa<PHINode>(instruction) && instruction->getDebugLoc() && instruction->getDebugLoc().getLine())
            return instruction;
        if (forwards)
            values.insert(instruction->user_begin(), instruction->user_end());
        else
            values.insert(instruction->value_op_begin(), instruction->value_op_end());
    }
    return nullptr;
}

class LoopDescriber
{
public:
    using Rows = DenseMap<const Instruction *, site_access *>;

    LoopDescriber(Subject &subject, const Region &region, RegionSite &site, const Rows &rows)
        : subject(subject), region(region), loop(*region.loop), site(site), rows(rows)
    {
    }

    void describe()
    {
        for (PHINode &phi : loop.getHeader()->phis()) {
            if (subject.evolution.isInduction(phi))
                markSteering(&phi);
            else if (std::optional<Accumulation> found = accumulationIn(phi, loop))
                addReduction(phi, *found);
            else if (!site.row.scalar || !*site.row.scalar)
                setScalar(phi);
        }
        SmallVector<BasicBlock *> exiting;
        loop.getExitingBlocks(exiting);
        for (BasicBlock *block : exiting)
            if (Value *condition = conditionOf(*block))
                markSteering(condition);
        site.row.constant_trips = subject.scalars.getSmallConstantTripCount(&loop) != 0;
    }

private:
    unsigned loopsBetween(const Instruction &inner) const
    {
        return subject.regions.of(inner.getParent())->depth - region.depth;
    }

    void markSteering(Value *value)
    {
        SmallVector<LoadInst *> loads;
        subject.evolution.collectLoads(value, &loop, visited, loads);
        for (LoadInst *load : loads)
            if (site_access *row = rows.lookup(load); row && loopsBetween(*load) < 32)
                row->ends_loops |= 1U << loopsBetween(*load);
    }

    // A variable in memory that the optimiser keeps in a register is named by where it is loaded or stored.
    const char *nameOf(PHINode &phi)
    {
        const DILocation *near = region.enter->getDebugLoc();
        SmallSetVector<Value *, 8> copies;
        copies.insert(&phi);
        for (size_t i = 0; i < copies.size() && i < 16; i++) {
            if (const char *name = subject.names.scalarName(copies[i], near); *name)
                return name;
            if (auto *load = dyn_cast<LoadInst>(copies[i]))
                return subject.names.arrayName(load->getPointerOperand(), near);
            if (auto *merge = dyn_cast<PHINode>(copies[i]))
                copies.insert(merge->value_op_begin(), merge->value_op_end());
            if (isa<Constant>(copies[i]))
                continue;
            for (User *user : copies[i]->users()) {
                if (auto *store = dyn_cast<StoreInst>(user); store && store->getValueOperand() == copies[i])
                    return subject.names.arrayName(store->getPointerOperand(), near);
                if (isa<PHINode>(user))
                    copies.insert(user);
            }
        }
        return subject.names.save("");
    }

    void addReduction(PHINode &phi, const Accumulation &found)
    {
        auto width =
            static_cast<uint32_t>(phi.getDataLayout().getTypeStoreSize(phi.getType()).getKnownMinValue());
        site.reductions.push_back(
            {nameOf(phi), width, static_cast<uint8_t>(found.update), phi.getType()->isFPOrFPVectorTy()});
        for (StoreInst *store : found.stores) {
            if (site_access *row = rows.lookup(store)) {
                row->update = found.update;
                row->update_loops = std::max<unsigned>(row->update_loops, loopsBetween(*store) + 1);
            }
        }
    }

    void setScalar(PHINode &phi)
    {
        auto placeOf = [&](const Instruction *found) {
            return subject.names.placeOf((found ? found : region.enter)->getDebugLoc());
        };
        site.row.scalar = nameOf(phi);
        site.row.scalar_set =
            placeOf(nearestLocated(phi.getIncomingValueForBlock(loop.getLoopLatch()), loop, false));
        site.row.scalar_used = placeOf(nearestLocated(&phi, loop, true));
    }

    Subject &subject;
    const Region &region;
    const Loop &loop;
    RegionSite &site;
    const Rows &rows;
    SmallPtrSet<Value *, 16> visited;
};

bool isInert(const Loop &loop)
{
    return all_of(loop.blocks(), [](BasicBlock *block) {
        return none_of(*block, [](Instruction &instruction) {
            return instruction.mayWriteToMemory() ? markerOf(instruction) == Marker::None
                                                  : isRealCall(instruction);
        });
    });
}

} // namespace

SmallVector<BasicBlock *> dataExits(Subject &subject, const Loop &loop)
{
    SmallVector<Loop::Edge> edges;
    loop.getExitEdges(edges);
    SmallVector<BasicBlock *> exits;
    for (auto [from, to] : edges) {
        Value *condition = conditionOf(*from);
        if (condition && (subject.evolution.shape(condition, &loop) == Shape::Data || !loop.getLoopLatch() ||
                          !subject.dominators.dominates(from, loop.getLoopLatch())))
            exits.push_back(to);
    }
    return exits;
}

void describeControl(Subject &subject, Sites &sites)
{
    LoopDescriber::Rows rows;
    for (AccessSite &site : sites.accesses)
        rows[site.instruction] = &site.row;
    for (const Region &region : subject.regions.all) {
        RegionSite &site = sites.regions[region.index];
        if (region.loop && region.loop->getLoopLatch()) {
            LoopDescriber(subject, region, site, rows).describe();
            site.row.inert = isInert(*region.loop);
        } else if (region.loop) {
            // Without a single way back, its variables cannot be followed.
            site.row.scalar = subject.names.save("");
            site.row.scalar_set = site.row.scalar_used = site.row.place;
        }
    }
}

} // namespace offgauge
