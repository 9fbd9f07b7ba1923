# Language level, warnings and the layout of the build folder, which mirrors an installed prefix.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/offgauge)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE OFFGAUGE_VERSION="${PROJECT_VERSION}")
# Without contraction, estimates are the same bits on CPUs with and without fused multiply-add.
add_compile_options(-Wall -Wextra -ffp-contract=off
  "$<$<COMPILE_LANGUAGE:C>:-Wshadow;-Wstrict-prototypes;-Wmissing-prototypes>")

set(OFFGAUGE_SANITIZER_FLAGS -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
# With clang, the sanitized build also serves libFuzzer. Tracing comparisons would slow every other test.
if(OFFGAUGE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  set(OFFGAUGE_FUZZ ON)
  list(APPEND OFFGAUGE_SANITIZER_FLAGS -fsanitize=fuzzer-no-link
    -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
endif()

# For everything that runs in a process of our own. What is loaded into a compiler or into the
# user's program cannot bring a sanitizer's runtime with it.
function(offgauge_sanitize target)
  if(OFFGAUGE_SANITIZE)
    target_compile_options(${target} PRIVATE ${OFFGAUGE_SANITIZER_FLAGS})
    target_link_options(${target} PUBLIC ${OFFGAUGE_SANITIZER_FLAGS})
  endif()
endfunction()

# Sets `variable` to the C files in the current folder and below it.
function(offgauge_sources variable)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.c)
  set(${variable} ${files} PARENT_SCOPE)
endfunction()
