# A user's project, built against an installed offgauge.
cmake_minimum_required(VERSION 3.16)
project(regions LANGUAGES C)

find_package(offgauge 0.1 REQUIRED)
add_executable(regions regions.c)
target_link_libraries(regions PRIVATE offgauge::offgauge)
