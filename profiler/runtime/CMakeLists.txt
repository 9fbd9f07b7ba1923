# What goes into the user's process: the runtime, and the few shared sources that it needs. It is compiled
# apart from the tools, since it must not depend on their libraries or on a sanitizer.
offgauge_sources(runtime_sources)
foreach(shared base/arena base/error base/file
    profile/encode profile/profile profile/renumber profile/schema profile/summary)
  list(APPEND runtime_sources ${PROJECT_SOURCE_DIR}/${shared}.c)
endforeach()

function(offgauge_runtime_objects target)
  add_library(${target} OBJECT ${runtime_sources})
  target_compile_options(${target} PRIVATE -ftls-model=initial-exec -fno-tree-vectorize -fno-tree-slp-vectorize)
  target_compile_definitions(${target} PRIVATE OFFGAUGE_LLVM_MAJOR="${OFFGAUGE_LLVM_MAJOR}")
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ${ARGV1})
endfunction()

offgauge_runtime_objects(runtime_objects ON)
# See heap.h. The sanitized copy keeps the allocator that the sanitizer watches.
target_compile_definitions(runtime_objects PRIVATE malloc=heap_malloc calloc=heap_calloc free=heap_free)
add_library(offgauge-runtime SHARED $<TARGET_OBJECTS:runtime_objects>)
target_link_options(offgauge-runtime PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)

# For -static: one object, whose own names are made local so that they cannot clash with the program's.
set(archive ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/liboffgauge-runtime.a)
add_custom_command(OUTPUT ${archive}
  COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:runtime_objects> -o runtime.o
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden runtime.o
  COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
  COMMAND ${CMAKE_AR} rcs ${archive} runtime.o
  DEPENDS runtime_objects $<TARGET_OBJECTS:runtime_objects>
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(offgauge-runtime-static ALL DEPENDS ${archive})

# The profiler's tests link this into their programs, along with the sanitizers.
if(OFFGAUGE_SANITIZE)
  offgauge_runtime_objects(runtime_objects_sanitized OFF)
  offgauge_sanitize(runtime_objects_sanitized)
endif()
