# The tables are built in, so that an installed offgauge needs no data folder.
file(GLOB tables CONFIGURE_DEPENDS tables/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
foreach(table IN LISTS tables)
  get_filename_component(name ${table} NAME_WLE)
  file(READ ${table} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "    {\"${name}\", \"${escaped}\"},\n")
endforeach()
file(CONFIGURE OUTPUT tables.c CONTENT
  "#include \"profiler/counters/events.h\"\n\nconst struct builtin_events builtin_events[] = {\n${rows}    {0},\n};\n")

# This library does not use PAPI: it starts the tools below, and says so if the build lacks them.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(counters STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/tables.c)
target_compile_definitions(counters PRIVATE RECORDER_LIBRARY="liboffgauge-recorder.so")
target_link_libraries(counters PUBLIC launch PRIVATE baseline PkgConfig::JANSSON PkgConfig::YAML m)
offgauge_sanitize(counters)

option(OFFGAUGE_PAPI "Build the counter profiler, if PAPI is found" ON)
if(OFFGAUGE_PAPI)
  pkg_check_modules(PAPI IMPORTED_TARGET GLOBAL papi)
endif()
if(NOT TARGET PkgConfig::PAPI)
  message(STATUS "Building without PAPI: 'offgauge run --counters' will say so")
  return()
endif()

file(GLOB recorder_sources CONFIGURE_DEPENDS recorder/*.c)
add_library(offgauge-recorder MODULE ${recorder_sources})
target_compile_options(offgauge-recorder PRIVATE -ftls-model=initial-exec)
target_link_libraries(offgauge-recorder PRIVATE PkgConfig::PAPI Threads::Threads)
target_link_options(offgauge-recorder PRIVATE LINKER:-z,now LINKER:--no-undefined)

add_executable(offgauge-probe tools/probe.c)
target_link_libraries(offgauge-probe PRIVATE PkgConfig::PAPI PkgConfig::JANSSON)

add_executable(offgauge-known-work tools/known_work.c)
target_compile_options(offgauge-known-work PRIVATE -O2 -ffp-contract=fast)
target_link_libraries(offgauge-known-work PRIVATE markers)

set_target_properties(offgauge-probe offgauge-known-work PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} INSTALL_RPATH "$ORIGIN/..")
add_dependencies(counters offgauge-recorder offgauge-probe offgauge-known-work)
