set(kernel_sources kernels/portable.h kernels/regular.h kernels/irregular.h kernels/arithmetic.h kernels/probes.h)
set(twin_sources kernels/list.h kernels/all.h)
string(REPLACE ";" "," kernel_argument "${kernel_sources}")
string(REPLACE ";" "," twin_argument "${twin_sources}")
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/sources.c
  COMMAND ${CMAKE_COMMAND} -DKERNEL=${kernel_argument} -DTWIN=${twin_argument} -DOUTPUT=sources.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${kernel_sources} ${twin_sources}
  VERBATIM)

# What offgauge needs too, to read and score results.
add_library(bench_shared STATIC record.c ${CMAKE_CURRENT_BINARY_DIR}/sources.c)
target_include_directories(bench_shared PRIVATE .)
if(TARGET validate)
  target_link_libraries(validate PUBLIC bench_shared)
endif()
