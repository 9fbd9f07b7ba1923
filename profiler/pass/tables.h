// Writes the tables of runtime/abi.h into the module as constants.
#ifndef OFFGAUGE_PROFILER_PASS_TABLES_H
#define OFFGAUGE_PROFILER_PASS_TABLES_H

#include "profiler/pass/sites.h"

namespace offgauge
{

class Tables
{
public:
    explicit Tables(llvm::Module &module) : module(module)
    {
    }

    // A site_function.
    llvm::Constant *ofFunction(const llvm::Function &function, const Sites &sites);
    // A site_module.
    llvm::Constant *ofModule(llvm::ArrayRef<llvm::GlobalVariable *> globals,
                             llvm::ArrayRef<llvm::Constant *> functions, SourceNames &names);

private:
    class Blob;

    llvm::Constant *string(const char *text);
    llvm::Constant *path(llvm::ArrayRef<place> places);
    uint64_t keyOf(const llvm::GlobalValue &symbol) const;
    template <class Rows, class Link> llvm::Constant *table(const Rows &rows, Link link);

    llvm::Module &module;
    llvm::DenseMap<const char *, llvm::Constant *> strings;
};

} // namespace offgauge

#endif
