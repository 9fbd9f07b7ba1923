// How values change from one iteration of a loop to the next.
//
// ScalarEvolution gives up on a bound or base pointer that is loaded again in each iteration, and on indices
// that might wrap. Here such a load counts as steady, and the runtime checks that nothing wrote to it.
#ifndef OFFGAUGE_PROFILER_PASS_EVOLUTION_H
#define OFFGAUGE_PROFILER_PASS_EVOLUTION_H

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

namespace offgauge
{

enum class Shape {
    Steady,     // the same in every iteration
    Affine,     // linear in the indices of the loop and of those inside it
    Computable, // some other function of them
    Data,
};

class Evolution
{
public:
    Evolution(const llvm::LoopInfo &loops, const llvm::DominatorTree &dominators,
              llvm::ScalarEvolution &scalars)
        : loops(loops), dominators(dominators), scalars(scalars)
    {
    }

    // With a null loop: over the whole function, for fixed arguments.
    Shape shape(llvm::Value *value, const llvm::Loop *loop);

    // Whether each iteration could work out this header phi for itself.
    bool isInduction(llvm::PHINode &phi);

    // The loads in the loop that a value which is not Data was computed from.
    void collectLoads(llvm::Value *value, const llvm::Loop *loop,
                      llvm::SmallPtrSetImpl<llvm::Value *> &visited,
                      llvm::SmallVectorImpl<llvm::LoadInst *> &loads);

private:
    Shape shapeOf(llvm::Instruction &instruction, const llvm::Loop *loop);
    Shape shapeOfPhi(llvm::PHINode &phi, const llvm::Loop *loop);
    bool addsSteadyStep(llvm::Value *next, const llvm::PHINode &phi, const llvm::Loop *loop);
    bool advancesEvenly(llvm::Value *next, const llvm::PHINode &phi, const llvm::Loop &loop, unsigned steps);
    bool hasFixedTrips(const llvm::Loop &inner, const llvm::Loop &loop);
    bool hasFixedChoice(const llvm::PHINode &merge, const llvm::Loop &loop) const;

    const llvm::LoopInfo &loops;
    const llvm::DominatorTree &dominators;
    llvm::ScalarEvolution &scalars;
    llvm::DenseMap<std::pair<llvm::Value *, const llvm::Loop *>, Shape> known;
    unsigned depth = 0;
};

} // namespace offgauge

#endif
