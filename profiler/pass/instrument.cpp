#include "profiler/pass/instrument.h"

#include "profiler/pass/hooks.h"
#include "profiler/pass/markers.h"
#include "profiler/pass/tables.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

#define QUOTE(name) #name
#define NAME_OF(macro) QUOTE(macro)

namespace offgauge
{
namespace
{

constexpr StringLiteral moduleHook = NAME_OF(OFFGAUGE_MODULE_HOOK);

// Instrumented code writes to memory, whatever was declared or inferred about it.
void forgetEffects(Function &function)
{
    for (Attribute::AttrKind kind :
         {Attribute::Memory, Attribute::Speculatable, Attribute::NoSync, Attribute::NoFree})
        function.removeFnAttr(kind);
    for (Argument &argument : function.args())
        for (Attribute::AttrKind kind : {Attribute::Captures, Attribute::ReadNone, Attribute::WriteOnly})
            argument.removeAttr(kind);
}

void forgetEffectsOfCalls(Function &function)
{
    for (Instruction &instruction : instructions(function)) {
        auto *call = dyn_cast<CallBase>(&instruction);
        if (!call || !isRealCall(*call) || knownCall(*call).behaviour != Behaviour::Unknown)
            continue;
        if (Function *callee = call->getCalledFunction(); callee && callee->isIntrinsic())
            continue;
        else if (callee)
            forgetEffects(*callee);
        call->removeFnAttr(Attribute::Memory);
    }
}

// Passing a struct by value reads it with no instruction that could be traced, so this adds one.
void copyValueArguments(Function &function)
{
    const DataLayout &layout = function.getDataLayout();
    for (Instruction &instruction : instructions(function)) {
        auto *call = dyn_cast<CallBase>(&instruction);
        for (unsigned i = 0; call && !call->isMustTailCall() && i < call->arg_size(); i++) {
            if (!call->isByValArgument(i))
                continue;
            Type *type = call->getParamByValType(i);
            AllocaInst *copy =
                IRBuilder<>(&*function.getEntryBlock().getFirstInsertionPt()).CreateAlloca(type);
            copy->setAlignment(std::max(copy->getAlign(), call->getParamAlign(i).valueOrOne()));
            IRBuilder<> builder(call);
            builder.CreateLifetimeStart(copy);
            builder.CreateMemCpy(copy, copy->getAlign(), call->getArgOperand(i), MaybeAlign(),
                                 layout.getTypeAllocSize(type));
            call->setArgOperand(i, copy);
        }
    }
}

bool isProgramData(const GlobalVariable &global)
{
    bool literal = global.isConstant() && global.hasGlobalUnnamedAddr();
    return !global.isDeclarationForLinker() && !global.isThreadLocal() && !literal &&
           !global.getAddressSpace() && !global.getName().starts_with("llvm.") &&
           !(global.hasLocalLinkage() && global.hasComdat());
}

void announce(Module &module, Constant *table)
{
    LLVMContext &context = module.getContext();
    Function *constructor =
        Function::createWithDefaultAttr(FunctionType::get(Type::getVoidTy(context), false),
                                        GlobalValue::InternalLinkage, 0, "offgauge.module", &module);
    IRBuilder<> builder(BasicBlock::Create(context, "", constructor));
    callHook(builder, moduleHook, table);
    builder.CreateRetVoid();
    appendToGlobalCtors(module, constructor, 1);
}

} // namespace

void instrument(Module &module, FunctionAnalysisManager &analyses)
{
    SmallVector<Function *> functions;
    SmallVector<Constant *> reachable;
    for (Function &function : module) {
        if (!canInstrument(function))
            continue;
        functions.push_back(&function);
        if (function.hasLocalLinkage() ? function.hasAddressTaken() && !function.hasComdat() : true)
            reachable.push_back(&function);
    }
    SmallVector<GlobalVariable *> globals;
    for (GlobalVariable &global : module.globals())
        if (isProgramData(global))
            globals.push_back(&global);

    SourceNames names;
    Tables tables(module);
    for (Function *function : functions) {
        copyValueArguments(*function);
        splitIntoSegments(*function);
        analyses.clear(*function, function->getName());
        Subject subject(*function, analyses, names);
        Sites sites = describe(subject);
        insertHooks(subject, sites, tables.ofFunction(*function, sites));
        analyses.clear(*function, function->getName());
    }
    for (Function *function : functions) {
        forgetEffects(*function);
        forgetEffectsOfCalls(*function);
    }
    removeMarkers(module);
    announce(module, tables.ofModule(globals, reachable, names));
    bool brokenDebugInfo = false;
    if (verifyModule(module, &errs(), &brokenDebugInfo))
        module.getContext().emitError("offgauge made invalid code for this file; compile it with the plain "
                                      "compiler, and please report the message above");
}

bool isInstrumented(const Module &module)
{
    return module.getFunction(moduleHook);
}

} // namespace offgauge
