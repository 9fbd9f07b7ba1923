#include "profiler/pass/operations.h"

#include "profiler/pass/markers.h"

using namespace llvm;

namespace offgauge
{
namespace
{

bool isWide(const Type *type)
{
    return type->getScalarSizeInBits() > 32;
}

enum op inPrecision(enum op fp64, const Type *type)
{
    return isWide(type) || fp64 > OP_FP64_MATH ? fp64
                                               : static_cast<enum op>(fp64 + OP_FP32_ADD - OP_FP64_ADD);
}

// The product that an add or subtract absorbs. GPU compilers fuse across statements by default.
const Instruction *fusedProduct(const Instruction &sum)
{
    unsigned product = 0;
    if (sum.getOpcode() == Instruction::FAdd || sum.getOpcode() == Instruction::FSub)
        product = Instruction::FMul;
    else if (sum.getOpcode() == Instruction::Add)
        product = Instruction::Mul;
    for (const Value *operand : sum.operands())
        if (const auto *inner = dyn_cast<Instruction>(operand); inner && inner->getOpcode() == product &&
                                                                inner->hasOneUse() &&
                                                                inner->getParent() == sum.getParent())
            return inner;
    return nullptr;
}

// A literal needs no register, and nor does one kernel argument, which is read from the constant bank.
bool threeRegisters(const Value *a, const Value *b, const Value *c)
{
    std::array operands{a, b, c};
    return a != b && b != c && a != c && none_of(operands, IsaPred<Constant>) &&
           count_if(operands, IsaPred<Argument>) != 1;
}

Operation floatingOperation(const Instruction &instruction)
{
    const Type *type = instruction.getOperand(0)->getType();
    switch (instruction.getOpcode()) {
    case Instruction::FAdd:
    case Instruction::FSub:
        if (const Instruction *product = fusedProduct(instruction))
            return {inPrecision(OP_FP64_FUSED, type), 1,
                    threeRegisters(product->getOperand(0), product->getOperand(1),
                                   instruction.getOperand(instruction.getOperand(0) == product))};
        return {inPrecision(OP_FP64_ADD, type), 1};
    case Instruction::FMul:
        if (instruction.hasOneUse() && fusedProduct(*instruction.user_back()) == &instruction)
            return {};
        return {inPrecision(OP_FP64_MULTIPLY, type), 1};
    case Instruction::FDiv:
    case Instruction::FRem:
        return {inPrecision(OP_FP64_DIVIDE, type), 1};
    case Instruction::FCmp:
        return {inPrecision(OP_FP64_COMPARE, type), 1};
    default:
        return {};
    }
}

Operation callOperation(const CallBase &call)
{
    Known known = knownCall(call);
    if (known.op == OP_COUNT || call.arg_empty())
        return {};
    bool three = known.op == OP_FP64_FUSED && call.arg_size() == 3 &&
                 threeRegisters(call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2));
    return {inPrecision(known.op, call.getArgOperand(0)->getType()), 1, three};
}

Operation integerOperation(const Instruction &instruction)
{
    bool wide = isWide(instruction.getOperand(isa<SelectInst>(instruction))->getType());
    Operation simple{OP_INT, wide ? 2U : 1U}, product{wide ? OP_INT64_MULTIPLY : OP_INT_MULTIPLY, 1};
    if (instruction.isIntDivRem()) {
        const auto *divisor = dyn_cast<ConstantInt>(instruction.getOperand(1));
        if (!divisor)
            return {wide ? OP_INT64_DIVIDE : OP_INT_DIVIDE, 1};
        return divisor->getValue().isPowerOf2() ? simple : Operation{product.op, 2};
    }
    if (instruction.getOpcode() == Instruction::Mul)
        return product;
    return fusedProduct(instruction) ? Operation{} : simple;
}

bool isIndexing(Instruction &instruction, Subject &subject)
{
    const Loop *loop = subject.loops.getLoopFor(instruction.getParent());
    if (isa<ICmpInst>(instruction))
        return loop && instruction.hasOneUse() &&
               instruction.user_back() == instruction.getParent()->getTerminator() &&
               loop->isLoopExiting(instruction.getParent()) &&
               subject.evolution.shape(&instruction, loop) != Shape::Data;
    return !instruction.isIntDivRem() && instruction.getType()->isIntOrPtrTy() &&
           subject.evolution.shape(&instruction, loop) <= Shape::Affine;
}

Operation scalarOperation(Instruction &instruction, Subject &subject)
{
    if (const auto *call = dyn_cast<CallBase>(&instruction))
        return markerOf(instruction) == Marker::None ? callOperation(*call) : Operation{};
    if (isa<BranchInst, SwitchInst>(instruction))
        return instruction.getNumSuccessors() > 1 ? Operation{OP_BRANCH, 1} : Operation{};
    if (isa<FPExtInst, FPTruncInst, SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(instruction)) {
        bool wide = instruction.getType()->getScalarType()->isDoubleTy() ||
                    instruction.getOperand(0)->getType()->getScalarType()->isDoubleTy();
        return {wide ? OP_CONVERT64 : OP_CONVERT32, 1};
    }
    if (const auto *element = dyn_cast<GetElementPtrInst>(&instruction))
        return element->hasAllConstantIndices()
                   ? Operation{}
                   : Operation{isIndexing(instruction, subject) ? OP_INDEX : OP_INT, 1};
    if (!isa<BinaryOperator, CmpInst, SelectInst>(instruction))
        return {};
    if (instruction.getOperand(0)->getType()->isFPOrFPVectorTy())
        return floatingOperation(instruction);
    return isIndexing(instruction, subject) ? Operation{OP_INDEX, 1} : integerOperation(instruction);
}

} // namespace

Operation operationOf(Instruction &instruction, Subject &subject)
{
    Operation operation = scalarOperation(instruction, subject);
    if (const auto *vector = dyn_cast<FixedVectorType>(instruction.getType()))
        operation.count *= vector->getNumElements();
    return operation;
}

unsigned nominalLatency(enum op op)
{
    if (op >= OP_FP32_ADD && op <= OP_FP32_MATH)
        op = static_cast<enum op>(op - OP_FP32_ADD + OP_FP64_ADD);
    if (op >= OP_FP64_EXP && op <= OP_FP64_MATH)
        return op == OP_FP64_POW ? 240 : 120;
    switch (op) {
    case OP_FP64_DIVIDE:
    case OP_FP64_SQRT:
    case OP_INT_DIVIDE:
    case OP_INT64_DIVIDE:
        return 40;
    case OP_LOAD:
        return 200;
    case OP_INDEX:
    case OP_COUNT:
        return 0;
    default:
        return 4;
    }
}

} // namespace offgauge
