// A function comes out in this shape:
//
//     if (offgauge_caller->function == &table) { counters = offgauge_caller->counters; goto counting; }
//     { counters, traced } = offgauge_enter(&table);
//     if (!traced) goto counting;
//     offgauge_loop(counters, 1);
//     for (...) {
//         if (n = offgauge_iteration(counters, 1)) { n iterations of a counting copy; continue; }
//         counters[2]++;
//         offgauge_access(counters, 0, &a[i]);
//         ...
//     }
//     offgauge_loop_end(counters, 1);
//     return;
//   counting:
//     for (...) { counters[2]++; ... }
#include "profiler/pass/hooks.h"

#include "profiler/pass/counters.h"
#include "profiler/pass/libraries.h"
#include "profiler/pass/versions.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace offgauge
{
namespace
{

Value *word(IRBuilder<> &builder, Value *value)
{
    Type *type = builder.getInt64Ty();
    return value->getType()->isPointerTy() ? builder.CreatePtrToInt(value, type)
                                           : builder.CreateZExtOrTrunc(value, type);
}

Value *callerVariable(IRBuilder<> &builder)
{
    auto *variable =
        builder.GetInsertBlock()->getModule()->getOrInsertGlobal("offgauge_caller", builder.getPtrTy());
    variable->setThreadLocalMode(GlobalValue::InitialExecTLSModel);
    return builder.CreateThreadLocalAddress(variable);
}

// Null for a call that must be the function's last act.
Instruction *afterReturn(CallBase &call)
{
    if (auto *invoke = dyn_cast<InvokeInst>(&call))
        return &*invoke->getNormalDest()->getFirstInsertionPt();
    return call.isMustTailCall() ? nullptr : call.getNextNode();
}

// The runtime's own signal handlers stay out of the program's sight.
void redirectSignalCalls(Function &function)
{
    for (Instruction &instruction : instructions(function)) {
        auto *call = dyn_cast<CallBase>(&instruction);
        const Function *callee = call ? call->getCalledFunction() : nullptr;
        if (callee && callee->isDeclaration() &&
            is_contained({"sigaction", "signal", "__sysv_signal"}, callee->getName()))
            call->setCalledFunction(function.getParent()->getOrInsertFunction(
                ("offgauge_" + callee->getName().ltrim('_')).str(), callee->getFunctionType()));
    }
}

class Inserter
{
public:
    Inserter(Subject &subject, const Sites &sites)
        : subject(subject), sites(sites), builder(subject.function.getContext()),
          copies(makeCopies(subject.function, subject.regions, sites))
    {
    }

    void run(Constant *table)
    {
        addPrologue(table);
        for (const Copy &copy : copies)
            addCounting(&copy);
        addCounting(nullptr);
        addVariableHooks();
        addTracing();
        addLoopHooks();
        emitCounterUpdates(subject.function, updates);
    }

private:
    void hook(StringRef name, unsigned index, ArrayRef<Value *> more = {})
    {
        SmallVector<Value *> arguments{counters, builder.getInt32(index)};
        append_range(arguments, more);
        callHook(builder, name, arguments);
    }

    void addPrologue(Constant *table)
    {
        Function &function = subject.function;
        BasicBlock *entry = &function.getEntryBlock(), *traced = entry->getSingleSuccessor();
        auto newBlock = [&] { return BasicBlock::Create(function.getContext(), "", &function, traced); };
        BasicBlock *known = newBlock(), *ask = newBlock(), *choose = newBlock();
        Type *pointer = builder.getPtrTy();
        entry->getTerminator()->eraseFromParent();
        builder.SetInsertPoint(entry);
        Value *slot = builder.CreateLoad(pointer, callerVariable(builder));
        builder.CreateCondBr(builder.CreateICmpEQ(builder.CreateLoad(pointer, slot), table), known, ask);

        builder.SetInsertPoint(known);
        Value *cached = builder.CreateLoad(
            pointer, builder.CreateConstGEP1_64(builder.getInt8Ty(), slot, offsetof(call_slot, counters)));
        builder.CreateBr(choose);

        builder.SetInsertPoint(ask);
        Value *answer =
            callHook(builder, "offgauge_enter", table, StructType::get(pointer, builder.getInt64Ty()));
        Value *given = builder.CreateExtractValue(answer, 0);
        Value *wanted = builder.CreateIsNotNull(builder.CreateExtractValue(answer, 1));
        builder.CreateBr(choose);

        builder.SetInsertPoint(choose);
        auto merge = [&](Value *ifKnown, Value *ifAsked) {
            PHINode *phi = builder.CreatePHI(ifKnown->getType(), 2);
            phi->addIncoming(ifKnown, known);
            phi->addIncoming(ifAsked, ask);
            return phi;
        };
        counters = merge(cached, given);
        builder.CreateCondBr(merge(builder.getFalse(), wanted), traced,
                             copies.empty() ? traced : copies.front().of(traced));
        start = traced;
    }

    // With no copy: the tracing version.
    void addCounting(const Copy *copy)
    {
        auto in = [&](auto *original) { return copy ? copy->of(original) : original; };
        for (auto [index, segment] : enumerate(sites.segments))
            if (BasicBlock *block = in(segment.block))
                updates.push_back({&*block->getFirstInsertionPt(), counters, static_cast<unsigned>(index),
                                   builder.getInt64(1), false});
        for (const AccessSite &site : sites.accesses) {
            Instruction *access = in(site.instruction);
            if (!access)
                continue;
            builder.SetInsertPoint(access);
            if (site.row.bytes_counter != SITE_NONE)
                updates.push_back(
                    {access, counters, site.row.bytes_counter, word(builder, access->getOperand(2)), false});
            if (copy && site.row.address_counter != SITE_NONE)
                updates.push_back({access, counters, site.row.address_counter,
                                   word(builder, access->getOperand(site.addressOperand)), true});
        }
        for (auto [index, site] : enumerate(sites.calls))
            if (CallBase *call = in(site.instruction); call && copy)
                addCountedCall(*call, site, index);
    }

    void addCountedCall(CallBase &call, const CallSite &site, unsigned index)
    {
        builder.SetInsertPoint(&call);
        uint64_t slot = sites.counterCount * sizeof(uint64_t) + index * sizeof(call_slot);
        builder.CreateStore(builder.CreateConstGEP1_64(builder.getInt8Ty(), counters, slot),
                            callerVariable(builder));
        addLifetimeHooks(call, site, index);
        addLibraryHooks(call, site, index);
    }

    // MPI and BLAS are measured in both versions.
    void addLibraryHooks(CallBase &call, const CallSite &site, unsigned index)
    {
        if ((site.row.effect != EFFECT_MPI && site.row.effect != EFFECT_BLAS) || !afterReturn(call))
            return;
        builder.SetInsertPoint(&call);
        auto [name, arguments] = libraryHook(builder, call, libraryCall(call));
        hook(name, index, arguments);
        builder.SetInsertPoint(afterReturn(call));
        hook("offgauge_library_returned", index);
    }

    // Arrays, marked regions and the process begin and end in both versions.
    void addLifetimeHooks(CallBase &call, const CallSite &site, unsigned index)
    {
        Behaviour behaviour = site.known.behaviour;
        auto argument = [&](unsigned which) { return word(builder, call.getArgOperand(which)); };
        auto pointerAt = [&](unsigned which) {
            return word(builder, builder.CreateLoad(builder.getPtrTy(), call.getArgOperand(which)));
        };
        builder.SetInsertPoint(&call);
        if (site.row.kind == CALL_EXIT || site.row.kind == CALL_VANISH)
            callHook(builder, "offgauge_ending", builder.getInt32(site.row.kind));
        if (behaviour == Behaviour::Free || behaviour == Behaviour::Reallocate ||
            behaviour == Behaviour::FreeDescriptor)
            callHook(builder, "offgauge_freeing",
                     behaviour == Behaviour::FreeDescriptor ? pointerAt(0) : argument(0));
        if (behaviour == Behaviour::BeginRegion || behaviour == Behaviour::EndRegion)
            hook(behaviour == Behaviour::BeginRegion ? "offgauge_region_begins" : "offgauge_region_ends",
                 index,
                 {call.getArgOperand(0), call.arg_size() == 2 ? argument(1) : builder.getInt64(UINT64_MAX)});
        if (!site.known.managesMemory() || !afterReturn(call) || call.getType()->isVoidTy())
            return;
        builder.SetInsertPoint(afterReturn(call));
        Value *result = word(builder, &call);
        if (behaviour == Behaviour::Allocate)
            hook("offgauge_allocated", index, {result, argument(0)});
        else if (behaviour == Behaviour::AllocateZeroed)
            hook("offgauge_allocated", index, {result, builder.CreateMul(argument(0), argument(1))});
        else if (behaviour == Behaviour::AllocateAligned || behaviour == Behaviour::Reallocate)
            hook("offgauge_allocated", index, {result, argument(1)});
        else if (behaviour == Behaviour::AllocateThrough)
            hook("offgauge_allocated", index,
                 {builder.CreateSelect(builder.CreateIsNull(result), pointerAt(0), builder.getInt64(0)),
                  argument(2)});
        else if (behaviour == Behaviour::AllocateDescriptor)
            hook("offgauge_allocated_descriptor", index, call.getArgOperand(0));
    }

    void addVariableHooks()
    {
        const DataLayout &layout = subject.function.getDataLayout();
        for (auto [index, site] : enumerate(sites.variables)) {
            auto *local = dyn_cast<AllocaInst>(site.storage);
            Type *type =
                local ? local->getAllocatedType() : cast<Argument>(site.storage)->getParamByValType();
            for (Instruction *birth : birthsOf(site.storage)) {
                builder.SetInsertPoint(birth);
                Value *bytes = builder.getInt64(layout.getTypeAllocSize(type).getKnownMinValue());
                if (local)
                    bytes = builder.CreateMul(bytes, word(builder, local->getArraySize()));
                hook("offgauge_variable", index, {word(builder, site.storage), bytes});
            }
        }
    }

    // A variable begins afresh where its scope does.
    SmallVector<Instruction *> birthsOf(Value *storage) const
    {
        auto *local = dyn_cast<AllocaInst>(storage);
        if (local && !local->isStaticAlloca())
            return {local->getNextNode()};
        SmallVector<Instruction *> births;
        for (User *user : storage->users())
            if (auto *mark = dyn_cast<IntrinsicInst>(user);
                mark && mark->getIntrinsicID() == Intrinsic::lifetime_start &&
                subject.regions.of(mark->getParent()))
                births.push_back(mark->getNextNode());
        if (births.empty())
            births.push_back(&start->front());
        return births;
    }

    void addTracing()
    {
        static constexpr const char *names[] = {"offgauge_access", "offgauge_range", "offgauge_string",
                                                "offgauge_block", "offgauge_argument"};
        for (auto [index, site] : enumerate(sites.calls)) {
            builder.SetInsertPoint(site.instruction);
            hook("offgauge_call", index,
                 site.row.indirect ? site.instruction->getCalledOperand()
                                   : ConstantPointerNull::get(builder.getPtrTy()));
        }
        for (auto [index, site] : enumerate(sites.accesses)) {
            builder.SetInsertPoint(site.instruction);
            SmallVector<Value *> arguments{site.extent == Extent::String ? site.address()
                                                                         : word(builder, site.address())};
            if (site.extent == Extent::Given)
                arguments.push_back(word(builder, site.instruction->getOperand(2)));
            SmallVector<Value *> shape;
            if (auto *call = dyn_cast<CallBase>(site.instruction); call && site.extent == Extent::Argument)
                shape = blasOperand(builder, *call, libraryCall(*call), site.addressOperand);
            append_range(arguments, shape);
            hook(shape.empty() ? names[static_cast<int>(site.extent)] : "offgauge_operand", index, arguments);
        }
        for (auto [index, site] : enumerate(sites.calls)) {
            addLifetimeHooks(*site.instruction, site, index);
            if (Instruction *next = afterReturn(*site.instruction); next && site.mayBeOutside) {
                builder.SetInsertPoint(next);
                hook("offgauge_returned", index);
            }
            addLibraryHooks(*site.instruction, site, index);
        }
    }

    // Hooks go ahead of all else in their block, counter updates included.
    void addLoopHooks()
    {
        DenseMap<const Region *, Instruction *> iterations;
        for (const Region &region : drop_begin(subject.regions.all)) {
            builder.SetInsertPoint(region.enter->getParent()->getFirstInsertionPt());
            hook("offgauge_loop", region.index);
            if (!region.iterate)
                continue;
            builder.SetInsertPoint((region.loop ? region.loop->getHeader() : region.iterate->getParent())
                                       ->getFirstInsertionPt());
            iterations[&region] = callHook(builder, "offgauge_iteration",
                                           {counters, builder.getInt32(region.index)}, builder.getInt64Ty());
        }
        for (auto [marker, region] : subject.regions.leaves) {
            builder.SetInsertPoint(marker->getParent()->getFirstInsertionPt());
            hook("offgauge_loop_end", region->index);
        }
        for (Copy &copy : copies)
            if (copy.region->parent)
                divertInto(copy, *iterations[copy.region]);
    }

    Subject &subject;
    const Sites &sites;
    IRBuilder<> builder;
    std::deque<Copy> copies;
    std::vector<CounterUpdate> updates;
    Value *counters = nullptr;
    BasicBlock *start = nullptr; // of the tracing version
};

} // namespace

CallInst *callHook(IRBuilder<> &builder, StringRef name, ArrayRef<Value *> arguments, Type *result)
{
    SmallVector<Type *> types;
    for (Value *argument : arguments)
        types.push_back(argument->getType());
    FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
        name, FunctionType::get(result ? result : builder.getVoidTy(), types, false));
    cast<Function>(callee.getCallee())->setDoesNotThrow();
    cast<Function>(callee.getCallee())->addFnAttr(Attribute::NonLazyBind);
    return builder.CreateCall(callee, arguments);
}

void insertHooks(Subject &subject, const Sites &sites, Constant *table)
{
    Inserter(subject, sites).run(table);
    redirectSignalCalls(subject.function);
}

} // namespace offgauge
