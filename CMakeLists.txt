cmake_minimum_required(VERSION 3.25)
project(offgauge VERSION 0.1.0 LANGUAGES C CXX)

option(OFFGAUGE_SANITIZE "Build the tools and tests with ASan and UBSan" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(CTest)

add_subdirectory(base)
add_subdirectory(profile)
add_subdirectory(profiler)
add_subdirectory(model)
add_subdirectory(validate)
add_subdirectory(report)
add_subdirectory(cli)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
