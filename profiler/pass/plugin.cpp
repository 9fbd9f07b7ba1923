// The pass plugin. At the start of the compiler's pipeline it marks the source's loops and operations,
// optimises as a GPU compiler would, and instruments the result. The compiler's own -O2 then runs over that.
#include "profiler/pass/instrument.h"
#include "profiler/pass/llvm_version.h"
#include "profiler/pass/markers.h"

#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace
{

template <void (*Step)(Module &, FunctionAnalysisManager &)>
struct ModuleStep : PassInfoMixin<ModuleStep<Step>> {
    static PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses)
    {
        // Bitcode that was instrumented when it was made may be compiled again.
        if (offgauge::isInstrumented(module))
            return PreservedAnalyses::all();
        Step(module, analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager());
        return PreservedAnalyses::none();
    }

    static bool isRequired()
    {
        return true;
    }
};

void registerPasses(PassBuilder &builder)
{
    builder.registerPipelineStartEPCallback([&builder](ModulePassManager &passes, OptimizationLevel) {
        passes.addPass(ModuleStep<offgauge::markSource>());
        cantFail(builder.parsePassPipeline(passes, offgauge::canonicalPipeline));
        passes.addPass(ModuleStep<offgauge::instrument>());
    });
}

} // namespace

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "offgauge", OFFGAUGE_VERSION, registerPasses};
}
