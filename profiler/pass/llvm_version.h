// Everything that depends on the LLVM release is reached through this header.
#ifndef OFFGAUGE_PROFILER_PASS_LLVM_VERSION_H
#define OFFGAUGE_PROFILER_PASS_LLVM_VERSION_H

#include <llvm/Config/llvm-config.h>
#include <llvm/Plugins/PassPlugin.h>

static_assert(LLVM_VERSION_MAJOR == 22, "the pass is written for LLVM 22");

namespace offgauge
{

// What a GPU compiler would do before it unrolls or vectorises: inline, forward stores, hoist. None of
// LLVM's own extension points will do: they come before SSA form, or after loops have become library calls.
constexpr const char *canonicalPipeline =
    "inferattrs,function(lower-expect,sroa,early-cse,simplifycfg),always-inline,"
    "cgscc(inline,function-attrs,function(sroa,early-cse<memssa>,simplifycfg,"
    "instcombine<no-verify-fixpoint>,simplifycfg)),elim-avail-extern,globaldce,"
    "function(sroa,loop-simplify,lcssa,loop-mssa(licm<no-allowspeculation>,loop-rotate,licm),simplifycfg,"
    "instcombine<no-verify-fixpoint>,loop(indvars),early-cse<memssa>,loop-mssa(licm),early-cse<memssa>,"
    "adce,loop-simplify,lcssa)";

} // namespace offgauge

#endif
