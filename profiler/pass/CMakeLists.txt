# Loaded into the compiler, which supplies LLVM's symbols.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(offgauge-pass MODULE ${sources})
set_target_properties(offgauge-pass PROPERTIES PREFIX "" VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(offgauge-pass SYSTEM PRIVATE ${OFFGAUGE_LLVM_INCLUDE})
# Most of the build's time goes on LLVM's headers, and little of a compilation's on this code.
target_compile_options(offgauge-pass PRIVATE -fno-rtti -fno-exceptions -O1 -g0)
