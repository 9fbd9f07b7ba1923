// Source positions and variables' names, from debug information.
#ifndef OFFGAUGE_PROFILER_PASS_SOURCE_NAMES_H
#define OFFGAUGE_PROFILER_PASS_SOURCE_NAMES_H

#include "profiler/runtime/abi.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/StringSaver.h>

namespace offgauge
{

bool isFortran(const llvm::Module &module);

// Owns the strings that it returns. One that is not known is empty.
class SourceNames
{
public:
    const char *save(const llvm::Twine &text);

    // Code in a system header is placed where the user's code called it.
    place placeOf(const llvm::DILocation *location);
    place placeOf(const llvm::Function &function);
    // The inlined calls that lead from the function at `outer` to the one at `inner`, outermost first.
    std::vector<place> path(const llvm::DILocation *outer, const llvm::DILocation *inner);
    place exactPlace(const llvm::DILocation *location);

    // The variable that holds a value, by preference in the function at `near`, or else the outermost.
    const char *scalarName(llvm::Value *value, const llvm::DILocation *near);
    // What the source calls the memory at an address: a, grid->cells.
    const char *arrayName(llvm::Value *address, const llvm::DILocation *near);
    // Where a call's result is kept; null if it is returned.
    const char *resultName(llvm::Value &result);
    // The same, for a result that the call stores at an address.
    const char *outputName(llvm::Value *address);
    const char *calleeName(const llvm::CallBase &call);
    site_variable variableOf(llvm::Value *storage);

private:
    const char *fileName(const llvm::DIFile *file);

    llvm::BumpPtrAllocator memory;
    llvm::UniqueStringSaver strings{memory};
    llvm::DenseMap<const llvm::DIFile *, const char *> files;
};

} // namespace offgauge

#endif
