# offgauge-bench. This folder also builds alone, on a GPU node that has only CMake, a C compiler, and the CUDA
# toolkit or OpenCL:  cmake -S validate/bench -B build-bench && cmake --build build-bench
cmake_minimum_required(VERSION 3.17)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(offgauge-bench VERSION 0.1.0 LANGUAGES C)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_C_STANDARD 11)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_definitions(_GNU_SOURCE OFFGAUGE_VERSION="${PROJECT_VERSION}")
  function(offgauge_sanitize target)
  endfunction()
endif()

option(OFFGAUGE_CUDA "Give offgauge-bench the CUDA back end, if the toolkit is there" ON)
option(OFFGAUGE_OPENCL "Give offgauge-bench the OpenCL back end, if its headers and loader are there" ON)

set(kernel_sources kernels/portable.h kernels/regular.h kernels/irregular.h kernels/arithmetic.h kernels/probes.h)
set(twin_sources kernels/list.h kernels/all.h record.h workload.h workload.c catalogue.c twins.c twin_main.c)
# What decides the work that is timed. Any change to these makes older results stale.
set(hashed_sources ${kernel_sources} workload.c catalogue.c)
string(REPLACE ";" "," hashed_argument "${hashed_sources}")
string(REPLACE ";" "," kernel_argument "${kernel_sources}")
string(REPLACE ";" "," twin_argument "${twin_sources}")
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/sources.c
  COMMAND ${CMAKE_COMMAND} -DKERNEL=${kernel_argument} -DTWIN=${twin_argument} -DHASHED=${hashed_argument}
          -DOUTPUT=sources.c -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${kernel_sources} ${twin_sources}
  VERBATIM)

# What offgauge needs too, to read and score results.
add_library(bench_shared STATIC catalogue.c record.c workload.c ${CMAKE_CURRENT_BINARY_DIR}/sources.c)
target_include_directories(bench_shared PRIVATE .)
offgauge_sanitize(bench_shared)
if(TARGET validate)
  target_link_libraries(validate PUBLIC bench_shared)
endif()

# All that the back ends share.
add_library(bench_host STATIC device.c measure.c measure_copies.c measure_kernels.c measure_products.c plan.c
  print_data.c print_text.c sampling.c saving.c staging.c twins.c)
target_link_libraries(bench_host PUBLIC bench_shared m)
offgauge_sanitize(bench_host)

# offgauge compiles this when it profiles the twins; it is here for the warnings and the linter.
add_library(bench_twin_main OBJECT twin_main.c)

# The tests also link this to stand-ins for a GPU.
add_library(bench_main OBJECT main.c run.c)
target_link_libraries(bench_main PUBLIC bench_host)
offgauge_sanitize(bench_main)

add_executable(offgauge-bench choosing.c)
target_link_libraries(offgauge-bench PRIVATE bench_main)
offgauge_sanitize(offgauge-bench)
install(TARGETS offgauge-bench RUNTIME DESTINATION bin)

set(backends "")
if(OFFGAUGE_CUDA)
  include(cuda/backend.cmake)
endif()
if(OFFGAUGE_OPENCL)
  find_package(OpenCL QUIET)
endif()
if(OFFGAUGE_OPENCL AND OpenCL_FOUND)
  target_sources(offgauge-bench PRIVATE opencl/backend.c opencl/survey.c)
  target_compile_definitions(offgauge-bench PRIVATE BENCH_HAS_OPENCL)
  target_link_libraries(offgauge-bench PRIVATE OpenCL::OpenCL)
  list(APPEND backends opencl)
endif()
set_target_properties(offgauge-bench PROPERTIES BENCH_BACKENDS "${backends}")

if(backends OR NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  message(STATUS "offgauge-bench's back ends: ${backends}")
else()
  message(FATAL_ERROR "Neither CUDA nor OpenCL was found. Put nvcc on PATH, give -DCUDAToolkit_ROOT=FOLDER, "
    "or install OpenCL's headers and loader (Debian: ocl-icd-opencl-dev).")
endif()
