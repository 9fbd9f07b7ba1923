#include "profiler/pass/assignments.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace offgauge
{
namespace
{

Value *countWords(IRBuilder<> &builder, CallInst &call, Type *word)
{
    Type *integer = builder.getInt64Ty();
    FunctionCallee callee =
        call.getModule()->getOrInsertFunction("offgauge_plain_words", integer, integer, integer, integer);
    CallInst *count = builder.CreateCall(callee, {builder.CreatePtrToInt(call.getArgOperand(0), integer),
                                                  builder.CreatePtrToInt(call.getArgOperand(1), integer),
                                                  builder.getInt64(word->getScalarSizeInBits() / 8)});
    count->setOnlyReadsMemory();
    count->setDoesNotThrow();
    return count;
}

// A descriptor starts with the address of its array.
void addLoop(CallInst &call, Type *word)
{
    IRBuilder<> builder(&call);
    Value *count = countWords(builder, call, word);
    Instruction *plain, *otherwise;
    SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(count), call.getIterator(), &plain, &otherwise);
    call.moveBefore(otherwise->getIterator());

    builder.SetInsertPoint(plain);
    Value *to = builder.CreateLoad(builder.getPtrTy(), call.getArgOperand(0));
    Value *from = builder.CreateLoad(builder.getPtrTy(), call.getArgOperand(1));
    auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, plain->getIterator());
    builder.SetInsertPoint(body);
    Align align(1); // character arrays are copied too
    Value *value = builder.CreateAlignedLoad(word, builder.CreateInBoundsGEP(word, from, index), align);
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(word, to, index), align);
    for (Instruction &instruction : *body->getParent())
        instruction.setDebugLoc(call.getDebugLoc());
}

} // namespace

void expandAssignments(Function &function)
{
    SmallVector<CallInst *> calls;
    for (Instruction &instruction : instructions(function))
        if (auto *call = dyn_cast<CallInst>(&instruction);
            call && call->arg_size() >= 2 && call->getType()->isVoidTy() &&
            call->getCalledOperand()->getName() == "_FortranAAssign")
            calls.push_back(call);
    for (CallInst *call : calls)
        for (Type *word : {Type::getDoubleTy(function.getContext()), Type::getFloatTy(function.getContext())})
            addLoop(*call, word);
}

} // namespace offgauge
