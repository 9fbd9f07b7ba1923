// Fortran's array assignments as loops. flang leaves one to its runtime when the left side may have to be
// allocated or may overlap the right, as in `old = new`, and the runtime's code cannot be traced. So it
// does with the copies of a section that a procedure is given.
#ifndef OFFGAUGE_PROFILER_PASS_ASSIGNMENTS_H
#define OFFGAUGE_PROFILER_PASS_ASSIGNMENTS_H

#include <llvm/IR/Function.h>

namespace offgauge
{

// Puts a copying loop before each such call, which is then made only where that loop would not do.
void expandAssignments(llvm::Function &function);

} // namespace offgauge

#endif
