#include "profiler/wrapper/toolchain.h"

const struct language_tools language_tools[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = {"offgauge-cc", LLVM_BIN "/clang", "clang-" LLVM_MAJOR, "CC", "cc"},
    [LANGUAGE_CXX] = {"offgauge-c++", LLVM_BIN "/clang++", "clang-" LLVM_MAJOR, "CXX", "c++"},
    [LANGUAGE_FORTRAN] = {"offgauge-fc", LLVM_BIN "/flang", "flang-" LLVM_MAJOR, "FC", "gfortran"},
};
