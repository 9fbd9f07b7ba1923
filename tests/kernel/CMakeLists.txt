add_library(kernel_test_support STATIC fixture.c)
target_link_libraries(kernel_test_support PUBLIC projection_test_support model)
offgauge_sanitize(kernel_test_support)

foreach(name builtin_targets conflicts explain lattice launches memory_bounds occupancy profiled_kernels properties ranges
             target_files thread_bounds units)
  offgauge_test(${name} LIBRARIES kernel_test_support)
endforeach()
