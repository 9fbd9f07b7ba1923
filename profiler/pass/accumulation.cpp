#include "profiler/pass/accumulation.h"

#include "profiler/pass/known_functions.h"
#include "profiler/pass/position.h"
#include "profiler/pass/short_circuit.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace offgauge
{
namespace
{

constexpr size_t longestChain = 512;
constexpr unsigned deepestRepetition = 8;

enum update updateOfCall(const CallBase &call)
{
    Known known = knownCall(call);
    if (known.op == OP_FP64_FUSED)
        return UPDATE_ADD;
    if (known.op != OP_FP64_COMPARE && known.op != OP_INT)
        return UPDATE_NONE;
    StringRef name = call.getCalledOperand()->getName();
    return name.contains("max") ? UPDATE_MAX : name.contains("min") ? UPDATE_MIN : UPDATE_NONE;
}

enum update updateOf(const Instruction &instruction)
{
    switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::FAdd:
    case Instruction::FSub:
        return UPDATE_ADD;
    case Instruction::Mul:
    case Instruction::FMul:
        return UPDATE_MULTIPLY;
    case Instruction::And:
        return UPDATE_AND;
    case Instruction::Or:
        return UPDATE_OR;
    case Instruction::Xor:
        return UPDATE_XOR;
    case Instruction::Call:
        return updateOfCall(cast<CallBase>(instruction));
    default:
        return UPDATE_NONE;
    }
}

// Follows every use of a running value.
class Chain
{
public:
    Chain(Instruction &start, const Loop *within, function_ref<bool(Value *)> isHome)
        : start(start), within(within), isHome(isHome)
    {
    }

    std::optional<Accumulation> follow()
    {
        values.insert(&start);
        for (size_t i = 0; i < values.size(); i++)
            for (Use &use : values[i]->uses())
                if (values.size() > longestChain || !accept(use))
                    return std::nullopt;
        if (!all_of(drop_begin(values), [&](Instruction *value) { return isClosed(*value); }))
            return std::nullopt;
        // `if (...) found = 1`
        if (flag && (found.update != UPDATE_NONE || !setUpdate(UPDATE_OR)))
            return std::nullopt;
        if ((testsTruth && found.update != UPDATE_AND && found.update != UPDATE_OR) || !findPositions())
            return std::nullopt;
        found.values.assign(values.begin(), values.end());
        return found.update == UPDATE_NONE ? std::nullopt : std::optional(found);
    }

    bool holds(Value *value) const
    {
        return values.contains(dyn_cast<Instruction>(value));
    }

private:
    bool setUpdate(enum update update)
    {
        bool agrees = update != UPDATE_NONE && (found.update == UPDATE_NONE || found.update == update);
        found.update = update;
        return agrees;
    }

    bool findPositions()
    {
        for (Use *assigned : assignments) {
            PHINode *position =
                isa<PHINode>(start) ? positionSetBy(*assigned, assignments, *within) : nullptr;
            if (!position || holds(position))
                return false;
            if (!is_contained(found.positions, position))
                found.positions.push_back(position);
        }
        return true;
    }

    bool accept(Use &use)
    {
        auto *user = cast<Instruction>(use.getUser());
        if (within && !within->contains(user))
            return true;
        if (auto *store = dyn_cast<StoreInst>(user))
            return use.getOperandNo() == 0 && acceptStore(*store);
        if (auto *test = dyn_cast<ICmpInst>(user); test && test->isEquality())
            return acceptTestForZero(*test);
        if (isa<BranchInst>(user) || (isa<SelectInst>(user) && use.getOperandNo() == 0))
            return acceptCondition(use, true);
        if (auto *comparison = dyn_cast<CmpInst>(user))
            return acceptComparison(*comparison, use.getOperandNo());
        values.insert(user);
        if (isa<PHINode, SelectInst, FPExtInst, FPTruncInst, SExtInst, ZExtInst, TruncInst, FreezeInst>(user))
            return true;
        bool subtracted =
            is_contained({Instruction::Sub, Instruction::FSub}, user->getOpcode()) && use.getOperandNo();
        bool multiplied = isa<CallBase>(user) && updateOf(*user) == UPDATE_ADD && use.getOperandNo() != 2;
        return !subtracted && !multiplied && setUpdate(updateOf(*user));
    }

    bool acceptTestForZero(ICmpInst &test)
    {
        testsTruth = true;
        if (!PatternMatch::match(test.getOperand(1), PatternMatch::m_Zero()))
            return false;
        if (test.getPredicate() == CmpInst::ICMP_EQ)
            return all_of(test.uses(), [&](Use &use) { return acceptCondition(use, false); });
        values.insert(&test);
        return true;
    }

    bool acceptCondition(Use &condition, bool whenSet)
    {
        std::optional<ShortCircuit> logical =
            shortCircuitOn(condition, whenSet, [&](Value *value) { return holds(value); });
        if (!logical)
            return false;
        values.insert(logical->result);
        for (BasicBlock *edge : logical->edges)
            replacements.insert({logical->result, edge});
        return setUpdate(logical->sticksAt ? UPDATE_OR : UPDATE_AND);
    }

    bool acceptStore(StoreInst &store)
    {
        found.stores.push_back(&store);
        return store.isSimple() && isHome(store.getPointerOperand());
    }

    // A minimum or maximum: the comparison may only decide whether the other value replaces the running one.
    bool acceptComparison(CmpInst &comparison, unsigned runningSide)
    {
        Value *running = comparison.getOperand(runningSide), *other = comparison.getOperand(1 - runningSide);
        CmpInst::Predicate order = runningSide ? comparison.getPredicate() : comparison.getSwappedPredicate();
        StringRef relation = CmpInst::getPredicateName(order).take_back(2);
        if (!relation.starts_with("g") && !relation.starts_with("l"))
            return false;
        std::optional<bool> takenIf = decidesReplacement(comparison, running, other);
        return takenIf && setUpdate(*takenIf == relation.starts_with("g") ? UPDATE_MAX : UPDATE_MIN);
    }

    // The outcome of the test on which the running value is replaced. Another test may have to agree.
    std::optional<bool> decidesReplacement(Instruction &test, Value *running, Value *other)
    {
        using namespace PatternMatch;
        std::optional<bool> takenIf;
        SmallVector<SelectInst *> alongside;
        for (User *user : test.users()) {
            std::optional<bool> outcome;
            auto *select = dyn_cast<SelectInst>(user);
            if (bool both = match(user, m_LogicalAnd()); both || match(user, m_LogicalOr())) {
                if (decidesReplacement(*cast<Instruction>(user), running, other) == both)
                    outcome = both;
            } else if (auto *branch = dyn_cast<BranchInst>(user)) {
                outcome = guardsReplacement(*branch, other);
            } else if (select && select->getCondition() == &test &&
                       !(outcome = choosesBetween(*select, running, other))) {
                alongside.push_back(select);
                continue;
            }
            if (!outcome || takenIf.value_or(*outcome) != *outcome)
                return std::nullopt;
            takenIf = outcome;
        }
        if (!takenIf && !alongside.empty())
            takenIf = replacedByCall(test, *alongside.front(), running, other);
        for (SelectInst *select : alongside)
            assignments.push_back(&select->getOperandUse(takenIf.value_or(true) ? 1 : 2));
        return takenIf;
    }

    // The compiler may have turned the replacement into a call of min or max, and kept the test for the
    // position.
    static std::optional<bool> replacedByCall(Instruction &test, const SelectInst &position, Value *running,
                                              Value *other)
    {
        auto *comparison = dyn_cast<CmpInst>(&test);
        for (User *user : running->users()) {
            auto *call = dyn_cast<MinMaxIntrinsic>(user);
            if (!comparison || !call || call->getParent() != position.getParent() ||
                !is_contained(call->args(), other))
                continue;
            CmpInst::Predicate order = comparison->getOperand(0) == other ? comparison->getPredicate()
                                                                          : comparison->getSwappedPredicate();
            return ICmpInst::isGT(CmpInst::getStrictPredicate(order)) == ICmpInst::isGT(call->getPredicate());
        }
        return std::nullopt;
    }

    static Value *inAnyPrecision(Value *value)
    {
        return isa<FPExtInst, FPTruncInst>(value) ? cast<Instruction>(value)->getOperand(0) : value;
    }

    // The source may load or compute the other value twice, as a macro does.
    static bool same(Value *a, Value *b, unsigned depth = deepestRepetition)
    {
        a = inAnyPrecision(a), b = inAnyPrecision(b);
        auto *one = dyn_cast<Instruction>(a), *other = dyn_cast<Instruction>(b);
        if (a == b || !one || !other || !depth)
            return a == b;
        return !isa<PHINode, AllocaInst>(one) && onlyComputes(*one) && one->isSameOperationAs(other) &&
               all_of(zip(one->operands(), other->operands()),
                      [&](auto pair) { return same(std::get<0>(pair), std::get<1>(pair), depth - 1); });
    }

    std::optional<bool> choosesBetween(SelectInst &select, Value *running, Value *other)
    {
        bool takenIf = same(select.getFalseValue(), running);
        if (!same(select.getOperand(takenIf ? 2 : 1), running) ||
            !same(select.getOperand(takenIf ? 1 : 2), other))
            return std::nullopt;
        replacements.insert({&select, nullptr});
        return takenIf;
    }

    std::optional<bool> guardsReplacement(BranchInst &branch, Value *other)
    {
        for (unsigned side = 0; side < 2; side++) {
            BasicBlock *taken = branch.getSuccessor(side), *join = branch.getSuccessor(1 - side);
            if (taken->getSinglePredecessor() && taken->getSingleSuccessor() == join)
                return onlyReplaces(*taken, *branch.getParent(), other) ? std::optional(side == 0)
                                                                        : std::nullopt;
        }
        return std::nullopt;
    }

    bool onlyReplaces(BasicBlock &taken, BasicBlock &skipping, Value *other)
    {
        for (Instruction &instruction : taken) {
            auto *store = dyn_cast<StoreInst>(&instruction);
            if (store ? !same(store->getValueOperand(), other) || !acceptStore(*store)
                      : !onlyComputes(instruction))
                return false;
        }
        for (PHINode &phi : taken.getSingleSuccessor()->phis()) {
            Value *kept = phi.getIncomingValueForBlock(&skipping),
                  *given = phi.getIncomingValueForBlock(&taken);
            if (kept != given && !holds(kept))
                assignments.push_back(&phi.getOperandUse(phi.getBasicBlockIndex(&taken)));
            else if (kept != given && !same(given, other))
                return false;
            else
                replacements.insert({&phi, &taken});
        }
        return true;
    }

    bool isRunningOrFlag(Value *value)
    {
        if (holds(value) || isa<UndefValue>(value))
            return true;
        if (!flag && isa<ConstantInt>(value))
            flag = value;
        return value == flag;
    }

    bool isTwinsStart(const PHINode &phi, const Use &incoming) const
    {
        const auto *first = dyn_cast<PHINode>(&start);
        return first && within && phi.getParent() == first->getParent() &&
               !within->contains(phi.getIncomingBlock(incoming)) &&
               first->getIncomingValueForBlock(phi.getIncomingBlock(incoming)) == incoming;
    }

    // Nothing else may flow into the chain, and no operation may take the running value twice.
    bool isClosed(Instruction &value)
    {
        if (auto *phi = dyn_cast<PHINode>(&value))
            return all_of(phi->incoming_values(), [&](Use &incoming) {
                return replacements.contains({phi, phi->getIncomingBlock(incoming)}) ||
                       isTwinsStart(*phi, incoming) || isRunningOrFlag(incoming);
            });
        if (isa<SelectInst>(value) && !replacements.contains({&value, nullptr}))
            return isRunningOrFlag(value.getOperand(1)) && isRunningOrFlag(value.getOperand(2));
        return count_if(value.operands(), [&](Value *operand) { return holds(operand); }) <= 1;
    }

    Instruction &start;
    const Loop *within;
    function_ref<bool(Value *)> isHome;
    SmallSetVector<Instruction *, 8> values;
    DenseSet<std::pair<Instruction *, BasicBlock *>> replacements;
    SmallVector<Use *> assignments; // see position.h
    Value *flag = nullptr;
    bool testsTruth = false;
    Accumulation found;
};

Value *withoutExitPhis(Value *value)
{
    for (auto *phi = dyn_cast<PHINode>(value); phi && phi->hasConstantValue(); phi = dyn_cast<PHINode>(value))
        value = phi->hasConstantValue();
    return value;
}

} // namespace

std::optional<Accumulation> accumulationIn(PHINode &phi, const Loop &loop)
{
    auto isFixed = [&](Value *address) { return loop.isLoopInvariant(address); };
    Chain chain(phi, &loop, isFixed);
    std::optional<Accumulation> found = chain.follow();
    return found && chain.holds(phi.getIncomingValueForBlock(loop.getLoopLatch())) ? found : std::nullopt;
}

std::optional<Accumulation> accumulationFrom(LoadInst &load, ScalarEvolution &scalars, const Loop *loop)
{
    Value *home = withoutExitPhis(load.getPointerOperand());
    auto isHome = [&](Value *address) {
        address = withoutExitPhis(address);
        return address == home || scalars.getSCEV(address) == scalars.getSCEV(home);
    };
    if (!load.isSimple())
        return std::nullopt;
    std::optional<Accumulation> found = Chain(load, loop, isHome).follow();
    return found && !found->stores.empty() ? found : std::nullopt;
}

} // namespace offgauge
