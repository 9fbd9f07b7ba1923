#include "profiler/pass/evolution.h"

#include "profiler/pass/known_functions.h"
#include "profiler/pass/markers.h"
#include "profiler/pass/source_names.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace offgauge
{
namespace
{

constexpr unsigned deepestExpression = 200, longestAdvance = 24;

bool isLinear(const Instruction &instruction, unsigned varyingOperands)
{
    switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::GetElementPtr:
    case Instruction::SExt:
    case Instruction::PtrToInt:
    case Instruction::IntToPtr:
    case Instruction::Freeze:
        return true;
    case Instruction::ZExt:
        return instruction.getOperand(0)->getType()->getScalarSizeInBits() >= 32;
    case Instruction::Trunc:
        return instruction.getType()->getScalarSizeInBits() >= 32;
    case Instruction::Mul:
        return varyingOperands == 1;
    case Instruction::Shl:
        return isa<Constant>(instruction.getOperand(1));
    case Instruction::Or:
        return cast<PossiblyDisjointInst>(instruction).isDisjoint();
    case Instruction::AShr: // the second half of a sign extension
        return instruction.isExact();
    case Instruction::And: // a zero extension
    case Instruction::Xor: // -1 - x
        if (const auto *mask = dyn_cast<ConstantInt>(instruction.getOperand(1)))
            return instruction.getOpcode() == Instruction::Xor ? mask->isMinusOne()
                                                               : mask->getValue().isMask(32);
        return false;
    default:
        return false;
    }
}

// The store of a Fortran loop's index has the position of its marker.
bool isAtKeyword(const StoreInst &store, const Loop &loop)
{
    return any_of(loop.blocks(), [&](const BasicBlock *block) {
        return markerOf(block->front()) == Marker::Iterate &&
               block->front().getDebugLoc() == store.getDebugLoc();
    });
}

// A Fortran loop stores its index, and loads it again after any call that is given it. The language forbids
// the callee to change it. Returns the header phi that such a load gives back.
PHINode *indexLoadedBy(Value *value, const LoopInfo &loops)
{
    auto *load = dyn_cast<LoadInst>(value);
    if (!load || isa<ConstantData>(load->getPointerOperand()) || !isFortran(*load->getModule()))
        return nullptr;
    for (const Loop *loop = loops.getLoopFor(load->getParent()); loop; loop = loop->getParentLoop()) {
        for (PHINode &phi : loop->getHeader()->phis()) {
            for (User *user : phi.users()) {
                auto *store = dyn_cast<StoreInst>(user);
                if (store && phi.getType() == load->getType() && phi.getType()->isIntegerTy() &&
                    store->getPointerOperand() == load->getPointerOperand() && loop->contains(store) &&
                    isAtKeyword(*store, *loop))
                    return &phi;
            }
        }
    }
    return nullptr;
}

// Rotating a loop copies its test to before the loop and to its end, and joins the two with a phi.
bool comesFromTest(const PHINode &phi, const Loop &loop)
{
    const auto *next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
    const DebugLoc &test = loop.getLoopLatch()->getTerminator()->getDebugLoc();
    if (!next || !test)
        return false;
    for (const DILocation *at = next->getDebugLoc(); at; at = at->getInlinedAt())
        if (at->getInlinedAt() == test.getInlinedAt())
            return at->getLine() == test.getLine() && !isa<PHINode>(next);
    return false;
}

} // namespace

Shape Evolution::shape(Value *value, const Loop *loop)
{
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || (loop && !loop->contains(instruction)))
        return Shape::Steady;
    // A value that turns out to depend on itself finds Data here.
    auto [entry, added] = known.try_emplace({value, loop}, Shape::Data);
    if (!added || depth > deepestExpression)
        return entry->second;
    depth++;
    Shape found = shapeOf(*instruction, loop);
    depth--;
    return known[{value, loop}] = found;
}

Shape Evolution::shapeOf(Instruction &instruction, const Loop *loop)
{
    if (auto *phi = dyn_cast<PHINode>(&instruction))
        return shapeOfPhi(*phi, loop);
    if (PHINode *index = indexLoadedBy(&instruction, loops); index && (!loop || loop->contains(index)))
        return shape(index, loop);
    if (auto *load = dyn_cast<LoadInst>(&instruction))
        return load->isSimple() && shape(load->getPointerOperand(), loop) == Shape::Steady ? Shape::Steady
                                                                                           : Shape::Data;
    if (auto *call = dyn_cast<CallBase>(&instruction)) {
        if (knownCall(*call).behaviour != Behaviour::Pure)
            return Shape::Data;
    } else if (instruction.mayReadOrWriteMemory() || instruction.isEHPad()) {
        return Shape::Data;
    }
    Shape worst = Shape::Steady;
    unsigned varying = 0;
    for (Value *operand : instruction.operands()) {
        Shape each = shape(operand, loop);
        worst = std::max(worst, each);
        varying += each != Shape::Steady;
    }
    return worst == Shape::Affine && !isLinear(instruction, varying) ? Shape::Computable : worst;
}

Shape Evolution::shapeOfPhi(PHINode &phi, const Loop *loop)
{
    if (Value *only = phi.hasConstantValue()) {
        Shape inner = shape(only, loop);
        return inner == Shape::Affine ? Shape::Computable : inner;
    }
    const Loop *own = loops.getLoopFor(phi.getParent());
    if (!own || own->getHeader() != phi.getParent() || !own->getLoopLatch() || !own->getLoopPredecessor())
        return Shape::Data;
    Value *next = phi.getIncomingValueForBlock(own->getLoopLatch());
    Shape start = shape(phi.getIncomingValueForBlock(own->getLoopPredecessor()), loop);
    if (addsSteadyStep(next, phi, loop) || (loop && advancesEvenly(next, phi, *loop, longestAdvance)))
        return std::max(start, Shape::Affine);
    if (addsSteadyStep(next, phi, own))
        return Shape::Data;
    if (scalars.isSCEVable(phi.getType()))
        if (const auto *series = dyn_cast<SCEVAddRecExpr>(scalars.getSCEV(&phi));
            series && series->getLoop() == own)
            return own != loop ? Shape::Data : series->isAffine() ? Shape::Affine : Shape::Computable;
    return comesFromTest(phi, *own) ? shape(next, loop) : Shape::Data;
}

bool Evolution::addsSteadyStep(Value *next, const PHINode &phi, const Loop *loop)
{
    if (indexLoadedBy(next, loops) == &phi)
        return true;
    auto *step = dyn_cast<Instruction>(next);
    if (!step || isa<PHINode>(step) || !phi.getType()->isIntOrPtrTy())
        return next == &phi;
    if (!isa<GetElementPtrInst, SExtInst, ZExtInst, TruncInst>(step) &&
        !is_contained({Instruction::Add, Instruction::Sub}, step->getOpcode()))
        return false;
    for (unsigned own = 0; own < (step->getOpcode() == Instruction::Add ? 2U : 1U); own++)
        if (addsSteadyStep(step->getOperand(own), phi, loop))
            return all_of(step->operands(), [&](Use &operand) {
                return operand.getOperandNo() == own || shape(operand, loop) == Shape::Steady;
            });
    return false;
}

bool Evolution::hasFixedTrips(const Loop &inner, const Loop &loop)
{
    const SCEV *trips = scalars.getBackedgeTakenCount(&inner);
    return inner.getExitingBlock() && inner.getLoopLatch() && inner.getLoopPredecessor() &&
           !isa<SCEVCouldNotCompute>(trips) && scalars.isLoopInvariant(trips, &loop);
}

// As where the test that skips an empty loop joins that loop's exit.
bool Evolution::hasFixedChoice(const PHINode &merge, const Loop &loop) const
{
    BasicBlock *fork = dominators.getNode(merge.getParent())->getIDom()->getBlock();
    const auto *branch = dyn_cast<BranchInst>(fork->getTerminator());
    return merge.getNumIncomingValues() == 2 && is_contained(merge.blocks(), fork) && branch &&
           branch->isConditional() && loop.isLoopInvariant(branch->getCondition());
}

// Whether `next` is the phi plus an amount that `loop` does not change, though inner loops add it piecemeal:
// `buffer[k++] = a[i][j]`.
bool Evolution::advancesEvenly(Value *next, const PHINode &phi, const Loop &loop, unsigned steps)
{
    auto *step = dyn_cast<Instruction>(next);
    if (next == &phi || !step || !steps || !phi.getType()->isIntOrPtrTy() || !loop.contains(step))
        return next == &phi;
    auto advances = [&](Value *value) { return advancesEvenly(value, phi, loop, steps - 1); };
    auto *merge = dyn_cast<PHINode>(step);
    if (!merge)
        return (isa<GetElementPtrInst, SExtInst, ZExtInst, TruncInst>(step) ||
                is_contained({Instruction::Add, Instruction::Sub}, step->getOpcode())) &&
               all_of(drop_begin(step->operand_values()),
                      [&](Value *operand) { return loop.isLoopInvariant(operand); }) &&
               advances(step->getOperand(0));
    const Loop *inner = loops.getLoopFor(merge->getParent());
    if (inner->getHeader() != merge->getParent())
        return (merge->getNumIncomingValues() == 1 || hasFixedChoice(*merge, loop)) &&
               all_of(merge->incoming_values(),
                      [&](Value *value) { return isa<PoisonValue>(value) || advances(value); });
    return inner->getLoopDepth() > loops.getLoopDepth(phi.getParent()) && hasFixedTrips(*inner, loop) &&
           advancesEvenly(merge->getIncomingValueForBlock(inner->getLoopLatch()), *merge, loop, steps - 1) &&
           advances(merge->getIncomingValueForBlock(inner->getLoopPredecessor()));
}

bool Evolution::isInduction(PHINode &phi)
{
    return shape(&phi, loops.getLoopFor(phi.getParent())) != Shape::Data;
}

void Evolution::collectLoads(Value *value, const Loop *loop, SmallPtrSetImpl<Value *> &visited,
                             SmallVectorImpl<LoadInst *> &loads)
{
    SmallVector<Value *> pending{value};
    while (!pending.empty()) {
        auto *instruction = dyn_cast<Instruction>(pending.pop_back_val());
        if (!instruction || (loop && !loop->contains(instruction)) || !visited.insert(instruction).second ||
            shape(instruction, loop) == Shape::Data)
            continue;
        if (PHINode *index = indexLoadedBy(instruction, loops); index && (!loop || loop->contains(index)))
            continue;
        if (auto *load = dyn_cast<LoadInst>(instruction))
            loads.push_back(load);
        append_range(pending, instruction->operand_values());
    }
}

} // namespace offgauge
