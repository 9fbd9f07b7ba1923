cmake_minimum_required(VERSION 3.25)
project(mixed LANGUAGES C CXX Fortran)

add_library(relax STATIC relax.f90)
add_library(field SHARED field.cpp)
add_executable(program main.c)
target_link_libraries(program PRIVATE field relax)
