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

// Of the instructions that a value comes from, or goes to, through phis: the first in the source.
const Instruction *nearestLocated(Value *start, const Loop &loop, bool forwards)
{
    SmallSetVector<Value *, 8> values;
    values.insert(start);
    const Instruction *first = nullptr;
    for (size_t i = 0; i < values.size(); i++) {
        auto *instruction = dyn_cast<Instruction>(values[i]);
        if (!instruction || !loop.contains(instruction))
            continue;
        unsigned line = !isa<PHINode>(instruction) && instruction->getDebugLoc()
                            ? instruction->getDebugLoc().getLine()
                            : 0;
        if (line && (!first || line < first->getDebugLoc().getLine()))
            first = instruction;
        else if (!line && forwards)
            values.insert(instruction->user_begin(), instruction->user_end());
        else if (!line)
            values.insert(instruction->value_op_begin(), instruction->value_op_end());
    }
    return first;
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
        SmallVector<PHINode *> others;
        for (PHINode &phi : loop.getHeader()->phis()) {
            if (subject.evolution.isInduction(phi))
                markSteering(&phi);
            else if (std::optional<Accumulation> found = accumulationIn(phi, loop))
                addReduction(phi, *found);
            else
                others.push_back(&phi);
        }
        for (PHINode *phi : others)
            if ((!site.row.scalar || !*site.row.scalar) && !reduced.contains(phi) &&
                !onlyCopiesReduction(*phi))
                setScalar(*phi);
        SmallVector<BasicBlock *> exiting;
        loop.getExitingBlocks(exiting);
        for (BasicBlock *block : exiting)
            if (Value *condition = conditionOf(*block))
                markSteering(condition);
        markUpdates();
        site.row.constant_trips = subject.scalars.getSmallConstantTripCount(&loop) != 0;
    }

private:
    unsigned loopsBetween(const Instruction &inner) const
    {
        return subject.regions.of(inner.getParent())->depth - region.depth;
    }

    // A sum in memory whose last value is also used once the loop has ended, without being loaded again.
    void markUpdates()
    {
        for (BasicBlock *block : region.blocks) {
            for (Instruction &instruction : *block) {
                auto *load = dyn_cast<LoadInst>(&instruction);
                site_access *row =
                    load && loop.contains(load) && loop.isLoopInvariant(load->getPointerOperand())
                        ? rows.lookup(load)
                        : nullptr;
                std::optional<Accumulation> found =
                    row && !row->update ? accumulationFrom(*load, subject.scalars, &loop) : std::nullopt;
                if (!found)
                    continue;
                row->update = found->update;
                row->update_loops = 1;
                markStores(*found);
            }
        }
    }

    void markStores(const Accumulation &found)
    {
        for (StoreInst *store : found.stores) {
            if (site_access *row = rows.lookup(store)) {
                row->update = found.update;
                row->update_loops = std::max<unsigned>(row->update_loops, loopsBetween(*store) + 1);
            }
        }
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
        }
        // With no load, it goes by the fixed address that its next value is stored to.
        copies.clear();
        copies.insert(phi.getIncomingValueForBlock(loop.getLoopLatch()));
        for (size_t i = 0; i < copies.size() && i < 16 && isa<Instruction>(copies[i]); i++) {
            for (User *user : copies[i]->users()) {
                auto *store = dyn_cast<StoreInst>(user);
                if (store && store->getValueOperand() == copies[i] &&
                    loop.isLoopInvariant(store->getPointerOperand()))
                    return subject.names.arrayName(store->getPointerOperand(), near);
                if (isa<PHINode>(user) && user != &phi)
                    copies.insert(user);
            }
        }
        return subject.names.save("");
    }

    // Hoisting a variable out of two loops in turn leaves it with two phis, one of which computes nothing.
    bool onlyCopiesReduction(PHINode &phi) const
    {
        SmallSetVector<PHINode *, 4> copies;
        copies.insert(&phi);
        for (size_t i = 0; i < copies.size(); i++) {
            for (User *user : copies[i]->users()) {
                if (loop.contains(cast<Instruction>(user)) && !isa<PHINode>(user))
                    return false;
                if (loop.contains(cast<Instruction>(user)))
                    copies.insert(cast<PHINode>(user));
            }
        }
        return all_of(copies, [&](PHINode *copy) {
            return all_of(copy->incoming_values(), [&](Use &input) {
                return !loop.contains(copy->getIncomingBlock(input)) || reduced.contains(input) ||
                       copies.contains(dyn_cast<PHINode>(input));
            });
        });
    }

    void listReduction(PHINode &phi, enum update update)
    {
        auto width =
            static_cast<uint32_t>(phi.getDataLayout().getTypeStoreSize(phi.getType()).getKnownMinValue());
        site.reductions.push_back(
            {nameOf(phi), width, static_cast<uint8_t>(update), phi.getType()->isFPOrFPVectorTy()});
    }

    void addReduction(PHINode &phi, const Accumulation &found)
    {
        reduced.insert_range(found.values);
        listReduction(phi, found.update);
        for (PHINode *position : found.positions)
            if (reduced.insert(position).second)
                listReduction(*position, UPDATE_POSITION);
        markStores(found);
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
    SmallPtrSet<Value *, 16> visited, reduced;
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
                          subject.loops.getLoopFor(from) != &loop ||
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
