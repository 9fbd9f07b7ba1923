#include "profiler/pass/known_functions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace offgauge
{
namespace
{

struct Family {
    Behaviour behaviour;
    // One letter for each leading argument that we rely on: p for a pointer, i for an integer.
    const char *arguments;
    const char *names; // a * matches anything; the first family that matches counts
};

// These are also LLVM's names for its intrinsics. Each has variants that end in f and l.
constexpr std::pair<enum op, const char *> mathFamilies[] = {
    {OP_FP64_FUSED, "fma fmuladd"},
    {OP_FP64_SQRT, "sqrt"},
    {OP_FP64_COMPARE, "fmin fmax minnum maxnum minimum maximum minimumnum maximumnum fdim floor ceil trunc "
                      "round roundeven rint nearbyint lround llround lrint llrint modf frexp ldexp scalbn"},
    {OP_FP64_EXP, "exp exp2 exp10 expm1 sinh cosh tanh"},
    {OP_FP64_LOG, "log log2 log10 log1p logb ilogb asinh acosh atanh"},
    {OP_FP64_TRIG, "sin cos tan asin acos atan atan2 sincos"},
    {OP_FP64_POW, "pow"},
    {OP_FP64_MULTIPLY, "powi __powidf2 __powisf2 __muldc3 __mulsc3"},
    {OP_FP64_DIVIDE, "fmod remainder remquo __divdc3 __divsc3"},
    {OP_FP64_MATH, "cbrt hypot erf erfc tgamma lgamma j0 j1 jn y0 y1 yn nextafter cabs carg cexp clog cpow "
                   "csqrt csin ccos ctan csinh ccosh ctanh"},
    {OP_INT, "abs labs llabs smin smax umin umax ctpop ctlz cttz bswap fshl fshr toupper tolower"},
    {OP_COUNT, "fabs copysign creal cimag conj"},
};

constexpr Family families[] = {
    {Behaviour::Pure, "",
     "offgauge_plain_words offgauge_word_step __errno_location __ctype_b_loc __ctype_tolower_loc "
     "__ctype_toupper_loc "
     "omp_get_thread_num omp_get_thread_num_ omp_get_num_threads omp_get_num_threads_ omp_get_max_threads "
     "omp_get_max_threads_ "
     "omp_in_parallel omp_in_parallel_ _FortranAModInteger* _FortranAModulo* _FortranAModReal*"},
    {Behaviour::Copy, "ppi", "memcpy memmove mempcpy __memcpy_chk __memmove_chk"},
    {Behaviour::Fill, "pii", "memset __memset_chk"},
    {Behaviour::Compare, "ppi", "memcmp bcmp"},
    {Behaviour::Draw, "p", "rand_r erand48 nrand48 jrand48"},
    {Behaviour::Text, "p", "strlen strcmp strcasecmp strchr strrchr strstr atoi atol atoll atof"},
    {Behaviour::Harmless, "",
     "__cxa_* _Unwind_Resume __clang_call_terminate _ZSt9terminatev _ZSt*__throw_* __dynamic_cast abort "
     "__assert_fail setjmp _setjmp __sigsetjmp longjmp _longjmp siglongjmp __longjmp_chk omp_*lock "
     "omp_*lock_ pthread_mutex_lock pthread_mutex_unlock _ZNSt*_errorC* _ZNSt*_errorD*"},
    {Behaviour::BeginRegion, "p", "offgauge_begin offgauge_begin_at offgauge_begin_"},
    {Behaviour::EndRegion, "p", "offgauge_end offgauge_end_at offgauge_end_"},
    {Behaviour::Harmless, "", "offgauge_parallel* offgauge_reads* offgauge_writes*"},
    {Behaviour::Output, "",
     "printf fprintf dprintf vprintf vfprintf __printf_chk __fprintf_chk __vfprintf_chk puts fputs putchar "
     "putc fputc fwrite write pwrite pwrite64 perror fflush fopen fopen64 fclose open open64 close fseek "
     "ftell rewind lseek lseek64 tmpfile remove rename _ZNSo* _ZSt16__ostream_insert* _ZStls* _ZSt4endl* "
     "_FortranAioOutput* _FortranAioBegin* _FortranAioEnd* _FortranAioSet* _FortranAioEnable*"},
    {Behaviour::Input, "",
     "scanf fscanf sscanf __isoc*scanf sprintf snprintf vsprintf vsnprintf __sprintf_chk __snprintf_chk "
     "fread read pread pread64 fgets fgetc getc getchar getline _ZNSi* _ZStrs* _ZSt7getline* "
     "_ZNSt13basic_filebuf* _ZNSt14basic_*fstream* _FortranAio*"},
    {Behaviour::State, "",
     "rand srand random srandom drand48 lrand48 mrand48 srand48 strtok time clock "
     "clock_gettime gettimeofday getrusage omp_get_wtime omp_get_wtime_ _ZNSt6chrono*nowEv _FortranARandom* "
     "_FortranACpuTime _FortranASystemClock*"},
    {Behaviour::Allocate, "i", "malloc valloc _Znwm* _Znam*"},
    {Behaviour::AllocateZeroed, "ii", "calloc"},
    {Behaviour::AllocateAligned, "ii", "aligned_alloc memalign"},
    {Behaviour::AllocateThrough, "pii", "posix_memalign"},
    {Behaviour::AllocateDescriptor, "p", "_FortranAAllocatableAllocate _FortranAPointerAllocate"},
    {Behaviour::Reallocate, "pi", "realloc"},
    {Behaviour::Free, "p", "free _ZdlPv* _ZdaPv*"},
    {Behaviour::FreeDescriptor, "p", "_FortranAAllocatableDeallocate _FortranAPointerDeallocate"},
    {Behaviour::Harmless, "",
     "_FortranAAllocatableSetBounds _FortranAPointerSetBounds _FortranAIsContiguous* _FortranASize "
     "_FortranASizeDim "
     "_FortranALboundDim _FortranAPointerIsAssociated* offgauge_describe_copy"},
    {Behaviour::Exit, "", "exit pthread_exit _FortranAStopStatement* _FortranAExit"},
    {Behaviour::Vanish, "",
     "_exit _Exit quick_exit execl execle execlp execv execve execvp execvpe MPI_Abort mpi_abort_ "
     "mpi_abort_f08_"},
};

bool matches(StringRef pattern, StringRef name)
{
    size_t star = pattern.find('*');
    if (star == StringRef::npos)
        return pattern == name;
    if (!name.consume_front(pattern.take_front(star)))
        return false;
    for (size_t skipped = 0; skipped <= name.size(); skipped++)
        if (matches(pattern.drop_front(star + 1), name.drop_front(skipped)))
            return true;
    return false;
}

struct Entry {
    Known known;
    StringRef arguments;
};

class Catalogue
{
public:
    Catalogue()
    {
        for (const auto &[op, names] : mathFamilies)
            for (StringRef name : split(names, ' '))
                for (const char *ending : {"", "f", "l"})
                    exact.try_emplace((name + ending).str(), Entry{{Behaviour::Pure, op}, ""});
        for (const Family &family : families)
            for (StringRef name : split(family.names, ' '))
                patterns.emplace_back(name, Entry{{family.behaviour}, family.arguments});
    }

    const Entry &find(StringRef name)
    {
        auto [found, added] = exact.try_emplace(name);
        if (added)
            if (auto match = find_if(patterns, [&](const auto &row) { return matches(row.first, name); });
                match != patterns.end())
                found->second = match->second;
        return found->second;
    }

private:
    StringMap<Entry> exact;
    std::vector<std::pair<StringRef, Entry>> patterns;
};

Known byName(StringRef name, const CallBase &call)
{
    thread_local Catalogue catalogue;
    const Entry &entry = catalogue.find(name);
    // A configure probe may declare a function with any arguments.
    for (auto [index, letter] : enumerate(entry.arguments))
        if (index >= call.arg_size() ||
            !(letter == 'p' ? call.getArgOperand(index)->getType()->isPointerTy()
                            : call.getArgOperand(index)->getType()->isIntegerTy()))
            return {};
    return entry.known;
}

Known knownIntrinsic(const IntrinsicInst &call)
{
    if (isa<MemTransferInst>(call))
        return {Behaviour::Copy};
    if (isa<MemSetInst>(call))
        return {Behaviour::Fill};
    StringRef name = Intrinsic::getBaseName(call.getIntrinsicID()).drop_front(strlen("llvm."));
    if (Known known = byName(name, call); known.op != OP_COUNT)
        return known;
    // Masked and gathering accesses are the ones that we cannot follow.
    bool hiddenAccess = name.starts_with("masked.") || (call.getCalledFunction()->isTargetIntrinsic() &&
                                                        !call.onlyAccessesInaccessibleMemory());
    return {hiddenAccess ? Behaviour::Unknown : Behaviour::Pure};
}

} // namespace

Known knownCall(const CallBase &call)
{
    if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&call))
        return knownIntrinsic(*intrinsic);
    if (const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
        return {assembly->getAsmString().empty() ? Behaviour::Pure : Behaviour::Unknown};
    const auto *callee = dyn_cast<Function>(call.getCalledOperand());
    return callee && callee->isDeclarationForLinker() ? byName(callee->getName(), call) : Known{};
}

} // namespace offgauge
