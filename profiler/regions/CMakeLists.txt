# What users build against: include/offgauge.h, the Fortran module and lib/liboffgauge.so. It needs no PAPI.
add_library(markers SHARED markers.c)
set_target_properties(markers PROPERTIES OUTPUT_NAME offgauge LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
configure_file(offgauge.h ${PROJECT_BINARY_DIR}/include/offgauge.h COPYONLY)
configure_file(offgauge.f90 ${PROJECT_BINARY_DIR}/include/offgauge.f90 COPYONLY)

# A compiled module serves one compiler. gfortran leaves an unchanged one untouched, hence the stamp.
function(offgauge_fortran_module name compiler folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${name}.stamp BYPRODUCTS ${folder}/offgauge.mod
    COMMAND ${compiler} -fsyntax-only -J ${folder} ${CMAKE_CURRENT_SOURCE_DIR}/offgauge.f90
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.stamp
    DEPENDS offgauge.f90 VERBATIM)
  add_custom_target(${name}-module DEPENDS ${name}.stamp)
  add_dependencies(markers ${name}-module)
endfunction()

find_program(OFFGAUGE_GFORTRAN gfortran)
if(OFFGAUGE_GFORTRAN)
  offgauge_fortran_module(gfortran ${OFFGAUGE_GFORTRAN} ${PROJECT_BINARY_DIR}/include)
endif()
find_program(OFFGAUGE_MODULE_FLANG flang PATHS ${OFFGAUGE_LLVM_BIN} NO_DEFAULT_PATH)
if(OFFGAUGE_MODULE_FLANG)
  offgauge_fortran_module(flang ${OFFGAUGE_MODULE_FLANG} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/include)
endif()
