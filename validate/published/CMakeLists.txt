# `offgauge validate --published` finds its tables and programs under the prefix, built or installed.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} README.md *.csv programs/*)
foreach(file IN LISTS files)
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/offgauge/published/${file} COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/offgauge/published DESTINATION share/offgauge)
