#include "profiler/pass/position.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace offgauge
{
namespace
{

bool isCondition(const Use &use)
{
    return isa<SelectInst>(use.getUser()) && use.getOperandNo() == 0;
}

bool isInitial(const Use &use, const Loop &loop)
{
    const auto *phi = dyn_cast<PHINode>(use.getUser());
    return phi && !loop.contains(phi->getIncomingBlock(use));
}

} // namespace

PHINode *positionSetBy(Use &assigned, Assignments assignments, const Loop &loop)
{
    SmallSetVector<Instruction *, 8> copies;
    copies.insert(cast<Instruction>(assigned.getUser()));
    for (size_t i = 0; i < copies.size(); i++) {
        for (Use &use : copies[i]->uses()) {
            auto *user = cast<Instruction>(use.getUser());
            if (!loop.contains(user))
                continue;
            if (!isa<PHINode, SelectInst>(user) || isCondition(use) || is_contained(assignments, &use))
                return nullptr;
            copies.insert(user);
        }
    }
    PHINode *variable = nullptr;
    for (Instruction *copy : copies) {
        for (Use &use : copy->operands())
            if (!isCondition(use) && !isInitial(use, loop) && !is_contained(assignments, &use) &&
                !copies.contains(dyn_cast<Instruction>(use)))
                return nullptr;
        if (isa<PHINode>(copy) && copy->getParent() == loop.getHeader()) {
            if (variable)
                return nullptr;
            variable = cast<PHINode>(copy);
        }
    }
    return variable;
}

} // namespace offgauge
