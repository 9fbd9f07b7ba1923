#include "profiler/pass/assignments.h"

#include "profiler/pass/hooks.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace offgauge
{
namespace
{

// See runtime/abi.h. Descriptors go as integers, since a pure function's pointers are taken for its results.
Value *ask(IRBuilder<> &builder, StringRef name, ArrayRef<Value *> descriptors, Type *word)
{
    SmallVector<Value *> arguments;
    for (Value *descriptor : descriptors)
        arguments.push_back(builder.CreatePtrToInt(descriptor, builder.getInt64Ty()));
    arguments.push_back(builder.getInt64(word->getScalarSizeInBits() / 8));
    CallInst *answer = callHook(builder, name, arguments, builder.getInt64Ty());
    answer->setOnlyReadsMemory();
    return answer;
}

// A descriptor starts with the address of its array.
Value *arrayOf(IRBuilder<> &builder, Value *descriptor)
{
    return builder.CreateLoad(builder.getPtrTy(), descriptor);
}

// Leaves the builder where the count is not 0. The call stays on the other way.
void bypassUnlessZero(IRBuilder<> &builder, CallInst &call, Value *count)
{
    Instruction *plain, *otherwise;
    SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(count), call.getIterator(), &plain, &otherwise);
    call.moveBefore(otherwise->getIterator());
    builder.SetInsertPoint(plain);
}

void addLoop(IRBuilder<> &builder, Value *to, Value *from, Value *signedCount, Type *word)
{
    Value *backwards = builder.CreateIsNeg(signedCount);
    Value *count = builder.CreateSelect(backwards, builder.CreateNeg(signedCount), signedCount);
    Value *first = builder.CreateSelect(backwards, builder.CreateNot(signedCount), builder.getInt64(0));
    auto side = [&](Value *descriptor) {
        Value *step = ask(builder, "offgauge_word_step", descriptor, word);
        return std::pair(
            builder.CreateGEP(word, arrayOf(builder, descriptor), builder.CreateMul(first, step)),
            builder.CreateSelect(backwards, builder.CreateNeg(step), step));
    };
    auto target = side(to), source = side(from);
    Instruction *after = &*builder.GetInsertPoint();
    DebugLoc location = after->getDebugLoc();
    auto [body, index] = SplitBlockAndInsertSimpleForLoop(count, after->getIterator());
    builder.SetInsertPoint(body);
    auto element = [&](std::pair<Value *, Value *> array, Value *at) {
        return builder.CreateInBoundsGEP(word, array.first, builder.CreateNSWMul(at, array.second));
    };
    Align align(1); // character arrays are copied too
    Value *value = builder.CreateAlignedLoad(word, element(source, index), align);
    builder.CreateAlignedStore(value, element(target, index), align);
    for (Instruction &instruction : *body->getParent())
        instruction.setDebugLoc(location);
    builder.SetInsertPoint(after);
}

void expandAssignment(CallInst &call, Type *word)
{
    IRBuilder<> builder(&call);
    Value *to = call.getArgOperand(0), *from = call.getArgOperand(1);
    Value *count = ask(builder, "offgauge_plain_words", {to, from}, word);
    bypassUnlessZero(builder, call, count);
    addLoop(builder, to, from, count, word);
}

// A section with gaps is copied to a temporary for a procedure that wants it contiguous.
void expandCopyIn(CallInst &call, Type *word)
{
    IRBuilder<> builder(&call);
    Value *temporary = call.getArgOperand(0), *section = call.getArgOperand(1);
    Value *count = ask(builder, "offgauge_plain_words", {section, section}, word);
    bypassUnlessZero(builder, call, count);
    callHook(builder, "offgauge_describe_copy", {temporary, section});
    Value *bytes = builder.CreateMul(count, builder.getInt64(word->getScalarSizeInBits() / 8));
    builder.CreateStore(builder.CreateMalloc(builder.getInt64Ty(), word, bytes, nullptr), temporary);
    addLoop(builder, temporary, section, count, word);
}

// The section is null if the procedure may not change it.
void expandCopyOut(CallInst &call, Type *word)
{
    IRBuilder<> builder(&call);
    Value *section = call.getArgOperand(0), *temporary = call.getArgOperand(1);
    bool changed = !isa<ConstantPointerNull>(section);
    Value *count = ask(builder, "offgauge_plain_words", {changed ? section : temporary, temporary}, word);
    bypassUnlessZero(builder, call, count);
    if (changed)
        addLoop(builder, section, temporary, count, word);
    builder.CreateFree(arrayOf(builder, temporary));
}

using Expansion = void (*)(CallInst &, Type *);

Expansion expansionOf(const CallInst &call)
{
    if (call.arg_size() < 2 || !call.getType()->isVoidTy())
        return nullptr;
    return StringSwitch<Expansion>(call.getCalledOperand()->getName())
        .Case("_FortranAAssign", expandAssignment)
        .Case("_FortranACopyInAssign", expandCopyIn)
        .Case("_FortranACopyOutAssign", expandCopyOut)
        .Default(nullptr);
}

} // namespace

void expandAssignments(Function &function)
{
    SmallVector<CallInst *> calls;
    for (Instruction &instruction : instructions(function))
        if (auto *call = dyn_cast<CallInst>(&instruction); call && expansionOf(*call))
            calls.push_back(call);
    for (CallInst *call : calls)
        for (Type *word : {Type::getDoubleTy(function.getContext()), Type::getFloatTy(function.getContext())})
            expansionOf (*call)(*call, word);
}

} // namespace offgauge
