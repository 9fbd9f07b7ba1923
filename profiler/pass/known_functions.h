// The library functions and intrinsics whose effects we know without seeing their code.
#ifndef OFFGAUGE_PROFILER_PASS_KNOWN_FUNCTIONS_H
#define OFFGAUGE_PROFILER_PASS_KNOWN_FUNCTIONS_H

#include "profile/vocabulary.h"

#include <llvm/IR/InstrTypes.h>

namespace offgauge
{

enum class Behaviour {
    Unknown,
    // These return at once and call nothing of the program's.
    Pure,    // an operation; each pointer argument receives a result
    Copy,    // (to, from, bytes)
    Fill,    // (to, value, bytes)
    Compare, // (one, other, bytes)
    Draw,    // a random number, from the state that its argument points to
    Text,    // reads the strings that it is given
    // These do not.
    Harmless,    // bookkeeping of the language's runtime
    BeginRegion, // (name), and in Fortran its length
    EndRegion,
    Output,
    Input,
    State,
    Allocate,           // (bytes, ...)
    AllocateZeroed,     // (count, size)
    AllocateAligned,    // (alignment, bytes)
    AllocateThrough,    // (pointer to the result, alignment, bytes)
    AllocateDescriptor, // (Fortran descriptor, ...)
    Reallocate,         // (block, bytes)
    Free,
    FreeDescriptor,
    Exit,
    Vanish,
};

struct Known {
    Behaviour behaviour = Behaviour::Unknown;
    enum op op = OP_COUNT; // of a Pure function, given as fp64; OP_COUNT if it costs nothing

    bool isInline() const
    {
        return behaviour >= Behaviour::Pure && behaviour <= Behaviour::Text;
    }

    bool managesMemory() const
    {
        return behaviour >= Behaviour::Allocate && behaviour <= Behaviour::FreeDescriptor;
    }
};

Known knownCall(const llvm::CallBase &call);

} // namespace offgauge

#endif
