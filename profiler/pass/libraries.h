// Calls of MPI and BLAS, recognised by their C and Fortran names. The program may define such a function
// itself, in another file: only the runtime can tell, so these stay ordinary calls.
#ifndef OFFGAUGE_PROFILER_PASS_LIBRARIES_H
#define OFFGAUGE_PROFILER_PASS_LIBRARIES_H

#include "profile/vocabulary.h"

#include <llvm/IR/IRBuilder.h>

namespace offgauge
{

struct LibraryCall {
    enum effect effect = EFFECT_UNKNOWN;
    // A letter for each leading argument: m, n and k are dimensions; c and t are the count and type of what
    // is sent; r is an array that is only read, w one that may be written, and l the step between its lines
    // or elements; o is the layout, x and y say whether the first and second array are transposed, and b is
    // beta. A dot is anything else.
    llvm::StringRef roles;
    bool fortran = false; // every argument is passed by reference
    bool single = false;  // BLAS in single precision

    // How the callee may use a pointer argument; nothing if it is known not to be one of the user's arrays.
    std::optional<access_kind> use(unsigned operand) const;
};

LibraryCall libraryCall(const llvm::CallBase &call);

// The name of the hook that goes before the call, and its arguments after the counters and the call's index.
std::pair<const char *, llvm::SmallVector<llvm::Value *>>
libraryHook(llvm::IRBuilder<> &builder, llvm::CallBase &call, const LibraryCall &library);

// The arguments of offgauge_operand after the address; none unless it is an array that BLAS is given.
llvm::SmallVector<llvm::Value *> blasOperand(llvm::IRBuilder<> &builder, llvm::CallBase &call,
                                             const LibraryCall &library, unsigned operand);

} // namespace offgauge

#endif
