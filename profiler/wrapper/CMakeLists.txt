add_library(wrapper STATIC
  arguments.c
  rewrite.c
  toolchain.c
)
target_compile_definitions(wrapper PRIVATE
  LLVM_BIN="${OFFGAUGE_LLVM_BIN}" LLVM_MAJOR="${OFFGAUGE_LLVM_MAJOR}")
target_link_libraries(wrapper PUBLIC base)
offgauge_sanitize(wrapper)

# Its names stay hidden, so a library that has real OpenMP threads (a BLAS, say) keeps its own runtime.
add_library(offgauge-openmp STATIC openmp/one_thread.c)
set_target_properties(offgauge-openmp PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
configure_file(openmp/omp.h ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/include/omp.h COPYONLY)
configure_file(../regions/offgauge.h ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/include/offgauge.h COPYONLY)

function(offgauge_wrapper name language)
  add_executable(${name} main.c)
  target_compile_definitions(${name} PRIVATE WRAPPER_LANGUAGE=${language})
  target_link_libraries(${name} PRIVATE wrapper)
  add_dependencies(${name} markers offgauge-openmp)
  offgauge_sanitize(${name})
endfunction()

offgauge_wrapper(offgauge-cc LANGUAGE_C)
offgauge_wrapper(offgauge-c++ LANGUAGE_CXX)
offgauge_wrapper(offgauge-fc LANGUAGE_FORTRAN)
