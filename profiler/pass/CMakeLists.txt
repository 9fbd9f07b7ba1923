# Loaded into the compiler, which supplies LLVM's symbols.
add_library(offgauge-pass MODULE
  accesses.cpp
  accumulation.cpp
  control.cpp
  counters.cpp
  evolution.cpp
  hooks.cpp
  instrument.cpp
  known_functions.cpp
  libraries.cpp
  markers.cpp
  operations.cpp
  plugin.cpp
  regions.cpp
  schedule.cpp
  sites.cpp
  source_names.cpp
  tables.cpp
  versions.cpp
)
set_target_properties(offgauge-pass PROPERTIES PREFIX "" VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(offgauge-pass SYSTEM PRIVATE ${OFFGAUGE_LLVM_INCLUDE})
# Most of the build's time goes on LLVM's headers, and little of a compilation's on this code.
target_compile_options(offgauge-pass PRIVATE -fno-rtti -fno-exceptions -O1 -g0)
