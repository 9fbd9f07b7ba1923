add_library(profiler_harness STATIC expectations.c facts.c programs.c)
target_link_libraries(profiler_harness PUBLIC profile test_support)
target_compile_definitions(profiler_harness PUBLIC LLVM_BIN="${OFFGAUGE_LLVM_BIN}" PLAIN_CC="${CMAKE_C_COMPILER}")
offgauge_sanitize(profiler_harness)

# The C programs are linked with this copy of the runtime, so that it too runs under the sanitizers.
if(OFFGAUGE_SANITIZE)
  add_library(sanitized_runtime STATIC $<TARGET_OBJECTS:runtime_objects_sanitized>)
  list(JOIN OFFGAUGE_SANITIZER_FLAGS " " flags)
  target_compile_definitions(profiler_harness PRIVATE
    SANITIZED_RUNTIME="$<TARGET_FILE:sanitized_runtime>" SANITIZER_FLAGS="${flags}")
  add_dependencies(profiler_harness sanitized_runtime)
endif()

offgauge_test(annotated LIBRARIES profiler_harness)
offgauge_test(generated SOURCES nest_source.c nests.c oracle.c LIBRARIES profiler_harness)
offgauge_test(guest LIBRARIES profiler_harness)
offgauge_test(mixed LIBRARIES profiler_harness)
target_compile_definitions(mixed_test PRIVATE CMAKE="${CMAKE_COMMAND}" CMAKE_GENERATOR="${CMAKE_GENERATOR}")
offgauge_test(samples LIBRARIES profiler_harness)
