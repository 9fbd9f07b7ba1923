#include "profiler/pass/accesses.h"

#include "profiler/pass/accumulation.h"
#include "profiler/pass/libraries.h"
#include "profiler/pass/markers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace offgauge
{
namespace
{

constexpr uint64_t widestFixedAccess = 1 << 16;

// How many of the loops around the instruction, from the innermost, see an affine value.
uint8_t affineLoops(Subject &subject, const Instruction &at, Value *value)
{
    uint8_t count = 0;
    for (const Region *region = subject.regions.of(at.getParent()); region->parent;
         region = region->parent, count++)
        if (region->loop && subject.evolution.shape(value, region->loop) > Shape::Affine)
            return count;
    return subject.evolution.shape(value, nullptr) > Shape::Affine ? count : uint8_t{SITE_ALL_LOOPS};
}

bool hasVaryingIndex(Subject &subject, const Instruction &at, Value *address)
{
    const Loop *loop = subject.loops.getLoopFor(at.getParent());
    return loop && isa<GetElementPtrInst>(address) && subject.evolution.shape(address, loop) != Shape::Steady;
}

// An access that was moved out of a loop has lost its line, and takes that of the nearest code that has one.
const DILocation *locationOf(const Instruction &access)
{
    SmallSetVector<const Value *, 8> related;
    related.insert(&access);
    for (size_t i = 0; i < related.size() && i < 16; i++) {
        const auto *instruction = dyn_cast<Instruction>(related[i]);
        if (!instruction)
            continue;
        if (instruction->getDebugLoc() && instruction->getDebugLoc().getLine())
            return instruction->getDebugLoc();
        if (isa<StoreInst>(access))
            related.insert(instruction->value_op_begin(), instruction->value_op_end());
        else
            related.insert(instruction->user_begin(), instruction->user_end());
    }
    return access.getParent()->getTerminator()->getDebugLoc();
}

enum update updateOf(const AtomicRMWInst &atomic)
{
    StringRef name = AtomicRMWInst::getOperationName(atomic.getOperation());
    if (name.contains("min") || name.contains("max"))
        return name.contains("min") ? UPDATE_MIN : UPDATE_MAX;
    return StringSwitch<enum update>(name)
        .Cases({"add", "sub", "fadd", "fsub"}, UPDATE_ADD)
        .Case("and", UPDATE_AND)
        .Case("or", UPDATE_OR)
        .Case("xor", UPDATE_XOR)
        .Default(UPDATE_NONE);
}

class Describer
{
public:
    Describer(Subject &subject, Instruction &instruction, Sites &sites)
        : subject(subject), instruction(instruction), sites(sites)
    {
    }

    site_access &add(enum access_kind kind, unsigned operand, Extent extent, uint64_t width = 0)
    {
        AccessSite &site = sites.accesses.emplace_back(AccessSite{{}, &instruction, operand, extent});
        const DILocation *location = locationOf(instruction);
        site.row.place = subject.names.placeOf(location);
        site.row.variable = subject.names.arrayName(site.address(), location);
        site.row.segment = sites.segments.size();
        site.row.width = width;
        site.row.kind = kind;
        site.row.bytes_counter = site.row.address_counter = SITE_NONE;
        site.row.affine_loops =
            extent == Extent::Fixed ? affineLoops(subject, instruction, site.address()) : 0;
        site.row.indexed = hasVaryingIndex(subject, instruction, site.address());
        return site.row;
    }

    site_access &add(enum access_kind kind, unsigned operand, Type *type)
    {
        site_access &row = add(kind, operand, Extent::Fixed,
                               instruction.getDataLayout().getTypeStoreSize(type).getKnownMinValue());
        row.floating = type->isFPOrFPVectorTy();
        return row;
    }

    void addAtomic(Type *type, enum update update)
    {
        site_access &row = add(ACCESS_ATOMIC, 0, type);
        row.update = update;
        row.update_loops = SITE_ALL_LOOPS;
        row.result_used = !instruction.use_empty();
    }

    void addCall(CallBase &call)
    {
        Known known = knownCall(call);
        switch (known.behaviour) {
        case Behaviour::Copy:
            addRange(ACCESS_LOAD, 1);
            return addRange(ACCESS_STORE, 0);
        case Behaviour::Fill:
            return addRange(ACCESS_STORE, 0);
        case Behaviour::Compare:
            addRange(ACCESS_LOAD, 0);
            return addRange(ACCESS_LOAD, 1);
        case Behaviour::Draw:
            return addState(call);
        case Behaviour::Text:
            for (unsigned operand : pointerArguments(call))
                add(ACCESS_LOAD, operand, Extent::String);
            return;
        case Behaviour::Pure:
            if (known.op != OP_COUNT && !isa<IntrinsicInst>(call))
                addResults(call);
            return;
        default:
            return addRealCall(call, known);
        }
    }

private:
    static SmallVector<unsigned> pointerArguments(const CallBase &call)
    {
        SmallVector<unsigned> operands;
        for (const Use &argument : call.args()) {
            const auto *global = dyn_cast<GlobalVariable>(getUnderlyingObject(argument));
            if (argument->getType()->isPointerTy() && !isa<ConstantData, Function>(argument) &&
                !(global && global->isConstant() && global->hasGlobalUnnamedAddr()))
                operands.push_back(argument.getOperandNo());
        }
        return operands;
    }

    // sincos and modf return values of their argument's type; frexp and remquo an int.
    void addResults(CallBase &call)
    {
        StringRef name = call.getCalledOperand()->getName();
        bool integer = name.starts_with("frexp") || name.starts_with("remquo");
        for (unsigned operand : pointerArguments(call))
            add(ACCESS_STORE, operand,
                integer ? Type::getInt32Ty(call.getContext()) : call.getArgOperand(0)->getType());
    }

    void addState(const CallBase &call)
    {
        uint64_t width =
            call.getCalledOperand()->getName() == "rand_r" ? sizeof(unsigned) : 3 * sizeof(short);
        add(ACCESS_LOAD, 0, Extent::Fixed, width);
        add(ACCESS_STORE, 0, Extent::Fixed, width);
    }

    void addRange(enum access_kind kind, unsigned operand)
    {
        Value *length = instruction.getOperand(2);
        const auto *fixed = dyn_cast<ConstantInt>(length);
        if (fixed && !fixed->isZero() && fixed->getZExtValue() <= widestFixedAccess) {
            add(kind, operand, Extent::Fixed, fixed->getZExtValue());
            return;
        }
        site_access &row = add(kind, operand, Extent::Given);
        row.affine_loops = std::min(affineLoops(subject, instruction, instruction.getOperand(operand)),
                                    affineLoops(subject, instruction, length));
    }

    const char *resultName(CallBase &call, Behaviour behaviour)
    {
        if (behaviour == Behaviour::AllocateThrough)
            return subject.names.outputName(call.getArgOperand(0));
        if (behaviour == Behaviour::AllocateDescriptor)
            return subject.names.arrayName(call.getArgOperand(0), nullptr);
        return call.getType()->isPointerTy() ? subject.names.resultName(call) : subject.names.save("");
    }

    void addRealCall(CallBase &call, Known known)
    {
        CallSite site{{}, &call, known, {}};
        const Region *region = subject.regions.of(call.getParent());
        site.path = subject.names.path(region->enter ? region->enter->getDebugLoc().get() : nullptr,
                                       call.getDebugLoc());
        site.path.push_back(subject.names.exactPlace(call.getDebugLoc()));
        site.row.path_count = site.path.size();
        site.row.place = subject.names.placeOf(call.getDebugLoc());
        site.row.callee = subject.names.calleeName(call);
        site.row.segment = sites.segments.size();
        site.row.result = resultName(call, known.behaviour);
        site.row.affine_loops = SITE_ALL_LOOPS;
        for (Value *argument : call.args())
            if (argument->getType()->isIntOrPtrTy())
                site.row.affine_loops = std::min(site.row.affine_loops, affineLoops(subject, call, argument));
        classify(site);
        if (known.behaviour == Behaviour::Reallocate)
            add(ACCESS_LOAD, 0, Extent::Block);
        if (site.mayBeOutside && !known.managesMemory())
            addEscapes(call, known);
        sites.calls.push_back(std::move(site));
    }

    void addEscapes(CallBase &call, Known known)
    {
        LibraryCall library = libraryCall(call);
        for (unsigned operand : pointerArguments(call))
            if (std::optional<access_kind> kind = library.use(operand))
                add(known.behaviour == Behaviour::Output ? ACCESS_ESCAPE_READ : *kind, operand,
                    Extent::Argument);
    }

    static void classify(CallSite &site)
    {
        Behaviour behaviour = site.known.behaviour;
        if (behaviour == Behaviour::Exit || behaviour == Behaviour::Vanish) {
            site.row.kind = behaviour == Behaviour::Exit ? CALL_EXIT : CALL_VANISH;
        } else if (behaviour == Behaviour::Unknown) {
            Value *callee = site.instruction->getCalledOperand();
            auto *function = dyn_cast<Function>(callee->stripPointerCastsAndAliases());
            site.row.indirect = !isa<Constant>(callee) && !site.instruction->isInlineAsm();
            site.row.effect = libraryCall(*site.instruction).effect;
            site.mayBeOutside = !function || !canInstrument(*function);
            if (site.instruction->isInlineAsm() || (function && function->isIntrinsic()))
                site.row.kind = CALL_KNOWN;
            else if (site.mayBeOutside)
                site.target = dyn_cast<Constant>(callee);
        } else if (behaviour >= Behaviour::Harmless && behaviour <= Behaviour::EndRegion) {
            site.row.kind = CALL_HARMLESS;
        } else {
            site.mayBeOutside = true;
            site.row.kind = CALL_KNOWN;
            site.row.effect = site.known.managesMemory()      ? EFFECT_ALLOCATION
                              : behaviour == Behaviour::State ? EFFECT_STATE
                                                              : EFFECT_IO;
        }
    }

    Subject &subject;
    Instruction &instruction;
    Sites &sites;
};

} // namespace

void describeAccesses(Subject &subject, Instruction &instruction, Sites &sites)
{
    Describer describer(subject, instruction, sites);
    // Segment-relative pointers have no address that the runtime could look up.
    if (const Value *address = getLoadStorePointerOperand(&instruction);
        address && address->getType()->getPointerAddressSpace())
        return;
    if (isa<LoadInst>(instruction))
        describer.add(ACCESS_LOAD, 0, instruction.getType());
    else if (isa<StoreInst>(instruction))
        describer.add(ACCESS_STORE, 1, instruction.getOperand(0)->getType());
    else if (auto *atomic = dyn_cast<AtomicRMWInst>(&instruction))
        describer.addAtomic(atomic->getType(), updateOf(*atomic));
    else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction))
        describer.addAtomic(exchange->getNewValOperand()->getType(), UPDATE_NONE);
    else if (auto *call = dyn_cast<CallBase>(&instruction); call && markerOf(instruction) == Marker::None)
        describer.addCall(*call);
}

void relateAccesses(Subject &subject, Sites &sites)
{
    DenseMap<const Instruction *, site_access *> rows;
    for (AccessSite &site : sites.accesses)
        rows[site.instruction] = &site.row;
    auto markUpdate = [&](const Instruction *access, enum update update) {
        if (site_access *row = rows.lookup(access))
            row->update = update, row->update_loops = SITE_ALL_LOOPS;
    };
    DenseMap<const Loop *, SmallPtrSet<Value *, 8>> visited;
    SmallVector<LoadInst *> locating;
    for (AccessSite &site : sites.accesses) {
        for (const Loop *loop = subject.loops.getLoopFor(site.instruction->getParent());;
             loop = loop->getParentLoop()) {
            subject.evolution.collectLoads(site.address(), loop, visited[loop], locating);
            if (!loop)
                break;
        }
        auto *load = dyn_cast<LoadInst>(site.instruction);
        if (std::optional<Accumulation> found =
                load ? accumulationFrom(*load, subject.scalars) : std::nullopt) {
            markUpdate(load, found->update);
            for (StoreInst *store : found->stores)
                markUpdate(store, found->update);
        }
    }
    for (LoadInst *load : locating)
        if (site_access *row = rows.lookup(load))
            row->locating = true;
}

} // namespace offgauge
