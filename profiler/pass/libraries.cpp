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
    {"...mnk.r.r..w.", "sgemm dgemm"},
    {"..mn.r.r..w.", "sgemv dgemv"},
    {"n.r.w.", "saxpy daxpy"},
    {"nr.r.", "sdot ddot"},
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
        return {roles.empty() ? EFFECT_UNKNOWN : EFFECT_BLAS, roles};
    }
    if (!name.consume_back("_"))
        return {};
    if (name.consume_front("mpi_"))
        return {EFFECT_MPI, rolesOf(messages, name.split("_f08").first), true};
    StringRef roles = rolesOf(algebra, name);
    if (roles.contains('m'))
        roles = roles.drop_front();
    return {roles.empty() ? EFFECT_UNKNOWN : EFFECT_BLAS, roles, true};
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
                                           : type->isIntegerTy()))
            return false;
    }
    return true;
}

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
    auto argument = [&](char role, int64_t absent) -> Value * {
        size_t index = library.roles.find(role);
        if (index == StringRef::npos)
            return builder.getInt64(absent);
        Value *value = call.getArgOperand(index);
        if (library.fortran)
            value = builder.CreateLoad(builder.getInt32Ty(), value);
        return value->getType()->isPointerTy() ? builder.CreatePtrToInt(value, builder.getInt64Ty())
                                               : builder.CreateSExtOrTrunc(value, builder.getInt64Ty());
    };
    if (library.effect == EFFECT_BLAS)
        return {"offgauge_blas", {argument('m', -1), argument('n', -1), argument('k', -1)}};
    return {"offgauge_mpi", {argument('c', -1), argument('t', 0), builder.getInt32(library.fortran)}};
}

} // namespace offgauge
