// The tables for one function, and the IR that each row describes.
#ifndef OFFGAUGE_PROFILER_PASS_SITES_H
#define OFFGAUGE_PROFILER_PASS_SITES_H

#include "profiler/pass/evolution.h"
#include "profiler/pass/known_functions.h"
#include "profiler/pass/regions.h"
#include "profiler/pass/source_names.h"
#include "profiler/runtime/abi.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/PostDominators.h>

namespace offgauge
{

struct SegmentSite {
    site_segment row{};
    llvm::BasicBlock *block = nullptr;
};

// How an access's length is found.
enum class Extent { Fixed, Given, String, Block, Argument };

struct AccessSite {
    site_access row{};
    llvm::Instruction *instruction = nullptr;
    unsigned addressOperand = 0;
    Extent extent = Extent::Fixed;

    llvm::Value *address() const
    {
        return instruction->getOperand(addressOperand);
    }
};

struct CallSite {
    site_call row{};
    llvm::CallBase *instruction = nullptr;
    Known known;
    std::vector<place> path;
    llvm::Constant *target = nullptr;
    bool mayBeOutside = false;
};

struct RegionSite {
    site_region row{};
    std::vector<place> path;
    std::vector<site_reduction> reductions;
};

struct VariableSite {
    site_variable row{};
    llvm::Value *storage = nullptr; // an alloca, or an argument passed by value
};

struct Sites {
    std::vector<RegionSite> regions;
    std::vector<SegmentSite> segments;
    std::vector<AccessSite> accesses;
    std::vector<CallSite> calls;
    std::vector<VariableSite> variables;
    unsigned counterCount = 0;
};

// A function that has been split into segments, and what is known about it.
struct Subject {
    Subject(llvm::Function &function, llvm::FunctionAnalysisManager &analyses, SourceNames &names);

    llvm::Function &function;
    SourceNames &names;
    llvm::LoopInfo &loops;
    llvm::DominatorTree &dominators;
    llvm::PostDominatorTree &postDominators;
    llvm::ScalarEvolution &scalars;
    llvm::AAResults &aliases;
    Regions regions;
    Evolution evolution;
};

Sites describe(Subject &subject);

} // namespace offgauge

#endif
