#include "profiler/pass/short_circuit.h"

#include "profiler/pass/known_functions.h"
#include "profiler/pass/markers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>

using namespace llvm;

namespace offgauge
{
namespace
{

constexpr size_t longestOperand = 16; // blocks

bool isConstant(const Value *value, bool truth)
{
    const auto *constant = dyn_cast<ConstantInt>(value);
    return constant && constant->equalsInt(truth);
}

bool isTruthValue(const Value *value)
{
    const auto *widened = dyn_cast<ZExtInst>(value);
    return (widened ? widened->getSrcTy() : value->getType())->isIntegerTy(1) || isConstant(value, false) ||
           isConstant(value, true);
}

// The branch's own block, and those of the operand that it skips by going straight to `join`.
SmallSetVector<BasicBlock *, 4> blocksUpTo(BranchInst &branch, BasicBlock *join)
{
    SmallSetVector<BasicBlock *, 4> blocks;
    blocks.insert(branch.getParent());
    for (size_t i = 0; i < blocks.size() && i <= longestOperand; i++)
        for (BasicBlock *next : successors(blocks[i]))
            if (next != join)
                blocks.insert(next);
    auto isOperand = [&](BasicBlock *block) {
        return isa<BranchInst>(block->getTerminator()) && all_of(*block, onlyComputes) &&
               !is_contained(successors(block), branch.getParent()) &&
               all_of(predecessors(block), [&](BasicBlock *from) { return blocks.contains(from); });
    };
    if (blocks.size() > longestOperand || !all_of(drop_begin(blocks), isOperand))
        blocks.clear();
    return blocks;
}

std::optional<ShortCircuit> skipsOperand(BranchInst &branch, BasicBlock *join, bool sticksAt,
                                         function_ref<bool(Value *)> isFlag)
{
    ShortCircuit found{nullptr, sticksAt, {}};
    for (BasicBlock *block : blocksUpTo(branch, join))
        if (is_contained(successors(block), join))
            found.edges.push_back(block);
    for (PHINode &phi : join->phis()) {
        Value *kept = phi.getIncomingValueForBlock(branch.getParent());
        auto given =
            map_range(found.edges, [&](BasicBlock *from) { return phi.getIncomingValueForBlock(from); });
        if (all_of(given, [&](Value *value) { return value == kept; }))
            continue;
        if (found.result || !(isFlag(kept) || isConstant(kept, sticksAt)) ||
            !all_of(drop_begin(given), isTruthValue))
            return std::nullopt;
        found.result = &phi;
    }
    return found.result ? std::optional(found) : std::nullopt;
}

} // namespace

std::optional<ShortCircuit> shortCircuitOn(Use &condition, bool whenSet, function_ref<bool(Value *)> isFlag)
{
    auto *branch = dyn_cast<BranchInst>(condition.getUser());
    auto *select = condition.getOperandNo() == 0 ? dyn_cast<SelectInst>(condition.getUser()) : nullptr;
    for (unsigned side = 0; side < 2; side++) {
        bool sticksAt = (side == 0) == whenSet;
        if (select && isConstant(select->getOperand(1 + side), sticksAt) &&
            isTruthValue(select->getOperand(2 - side)))
            return ShortCircuit{select, sticksAt, {nullptr}};
        if (branch)
            if (auto found = skipsOperand(*branch, branch->getSuccessor(side), sticksAt, isFlag))
                return found;
    }
    return std::nullopt;
}

bool onlyComputes(const Instruction &instruction)
{
    const auto *call = dyn_cast<CallBase>(&instruction);
    if (!call || !instruction.mayHaveSideEffects())
        return !instruction.mayHaveSideEffects();
    return markerOf(instruction) == Marker::Flops ||
           (knownCall(*call).behaviour == Behaviour::Pure &&
            none_of(call->args(), [](const Value *argument) { return argument->getType()->isPointerTy(); }));
}

} // namespace offgauge
