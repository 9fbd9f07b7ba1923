#include "profiler/pass/libraries.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace offgauge
{
namespace
{

struct Routines {
    const char *roles, *names;
};

// The root of a broadcast, gather or scatter has arguments that the other ranks need not set, so those are
// not sized.
constexpr Routines messages[] = {
    {"rct...", "send ssend bsend rsend isend issend ibsend irsend"},
    {"rct..w.....", "sendrecv"},
    {"wct.....", "sendrecv_replace"},
    {"rwct..", "allreduce iallreduce reduce ireduce scan exscan"},
    {"r..wct.", "allgather iallgather"},
};

// As in Fortran; CBLAS puts the layout first where there is a matrix.
constexpr Routines algebra[] = {
    {"oxymnk.rlrlbwl", "sgemm dgemm"},
    {"oxmn.rlrlbwl", "sgemv dgemv"},
    {"n.rlwl", "saxpy daxpy"},
    {"nrlrl", "sdot ddot"},
};

StringRef rolesOf(ArrayRef<Routines> table, StringRef name)
{
    for (const Routines &routines : table)
        if (is_contained(split(routines.names, ' '), name))
            return routines.roles;
    return "";
}

LibraryCall byName(StringRef name)
{
    if (name.consume_front("MPI_"))
        return {EFFECT_MPI, rolesOf(messages, name.lower())};
    if (name.consume_front("cblas_")) {
        StringRef roles = rolesOf(algebra, name);
        return {roles.empty() ? EFFECT_UNKNOWN : EFFECT_BLAS, roles, false, name.starts_with("s")};
    }
    if (!name.consume_back("_"))
        return {};
    if (name.consume_front("mpi_"))
        return {EFFECT_MPI, rolesOf(messages, name.split("_f08").first), true};
    StringRef roles = rolesOf(algebra, name);
    if (roles.contains('m'))
        roles = roles.drop_front();
    return {roles.empty() ? EFFECT_UNKNOWN : EFFECT_BLAS, roles, true, name.starts_with("s")};
}

// A configure probe may declare a function with any arguments.
bool fits(const LibraryCall &library, const CallBase &call)
{
    if (call.arg_size() < library.roles.size())
        return false;
    for (auto [index, role] : enumerate(library.roles)) {
        const Type *type = call.getArgOperand(index)->getType();
        bool pointer = library.fortran || role == 'r' || role == 'w';
        if (role != '.' && !(pointer       ? type->isPointerTy()
                             : role == 't' ? type->isIntOrPtrTy()
                             : role == 'b' ? type->isFloatingPointTy()
                                           : type->isIntegerTy()))
            return false;
    }
    return true;
}

// Reads the arguments of a call by their roles.
struct Arguments {
    IRBuilder<> &builder;
    CallBase &call;
    const LibraryCall &library;

    Value *at(size_t index, Type *inFortran) const
    {
        Value *value = call.getArgOperand(index);
        return library.fortran ? builder.CreateLoad(inFortran, value) : value;
    }

    Value *integerAt(size_t index) const
    {
        Value *value = at(index, builder.getInt32Ty());
        return value->getType()->isPointerTy() ? builder.CreatePtrToInt(value, builder.getInt64Ty())
                                               : builder.CreateSExtOrTrunc(value, builder.getInt64Ty());
    }

    Value *integer(char role, int64_t absent = -1) const
    {
        size_t index = library.roles.find(role);
        return index == StringRef::npos ? builder.getInt64(absent) : integerAt(index);
    }

    Value *transposed(char role) const
    {
        constexpr int cblasNoTrans = 111, lowerCase = 0x20;
        if (!library.fortran)
            return builder.CreateICmpNE(integer(role), builder.getInt64(cblasNoTrans));
        Value *letter = builder.CreateOr(at(library.roles.find(role), builder.getInt8Ty()), lowerCase);
        return builder.CreateICmpNE(letter, builder.getInt8('n'));
    }

    // The lines of a matrix as it lies in memory, and their length.
    std::pair<Value *, Value *> matrix(char rows, char columns, Value *transposed) const
    {
        constexpr int cblasRowMajor = 101;
        Value *byRows = builder.CreateXor(
            transposed, builder.CreateICmpEQ(integer('o'), builder.getInt64(cblasRowMajor)));
        return {builder.CreateSelect(byRows, integer(rows), integer(columns)),
                builder.CreateSelect(byRows, integer(columns), integer(rows))};
    }

    // Of the routine's first, second or third array. A vector's lines have one element.
    std::pair<Value *, Value *> shape(size_t array) const
    {
        if (library.roles.contains('k'))
            return array == 0   ? matrix('m', 'k', transposed('x'))
                   : array == 1 ? matrix('k', 'n', transposed('y'))
                                : matrix('m', 'n', builder.getFalse());
        if (!library.roles.contains('m'))
            return {integer('n'), builder.getInt64(1)};
        if (array == 0)
            return matrix('m', 'n', builder.getFalse());
        return {builder.CreateSelect(transposed('x'), integer(array == 1 ? 'm' : 'n'),
                                     integer(array == 1 ? 'n' : 'm')),
                builder.getInt64(1)};
    }

    // With a beta of 0, the result's old values are not used.
    Value *isRead(unsigned operand) const
    {
        size_t beta = library.roles.find('b');
        if (library.roles[operand] != 'w' || beta == StringRef::npos)
            return builder.getTrue();
        Value *value = at(beta, library.single ? builder.getFloatTy() : builder.getDoubleTy());
        return builder.CreateFCmpUNE(value, ConstantFP::getZero(value->getType()));
    }
};

} // namespace

std::optional<access_kind> LibraryCall::use(unsigned operand) const
{
    if (operand >= roles.size() || roles[operand] == 'w')
        return ACCESS_ESCAPE;
    if (roles[operand] == 'r')
        return ACCESS_ESCAPE_READ;
    return std::nullopt;
}

LibraryCall libraryCall(const CallBase &call)
{
    const auto *callee = dyn_cast<Function>(call.getCalledOperand());
    LibraryCall library =
        callee && callee->isDeclarationForLinker() ? byName(callee->getName()) : LibraryCall{};
    return fits(library, call) ? library : LibraryCall{};
}

std::pair<const char *, SmallVector<Value *>> libraryHook(IRBuilder<> &builder, CallBase &call,
                                                          const LibraryCall &library)
{
    Arguments arguments{builder, call, library};
    if (library.effect == EFFECT_BLAS)
        return {"offgauge_blas", {arguments.integer('m'), arguments.integer('n'), arguments.integer('k')}};
    return {"offgauge_mpi",
            {arguments.integer('c'), arguments.integer('t', 0), builder.getInt32(library.fortran)}};
}

SmallVector<Value *> blasOperand(IRBuilder<> &builder, CallBase &call, const LibraryCall &library,
                                 unsigned operand)
{
    if (library.effect != EFFECT_BLAS || operand >= library.roles.size())
        return {};
    Arguments arguments{builder, call, library};
    auto [lines, length] = arguments.shape(library.roles.take_front(operand).count('l'));
    Value *element = builder.getInt64(library.single ? sizeof(float) : sizeof(double));
    return {lines, builder.CreateMul(length, element),
            builder.CreateMul(arguments.integerAt(operand + 1), element),
            builder.CreateZExt(arguments.isRead(operand), builder.getInt32Ty())};
}

} // namespace offgauge
