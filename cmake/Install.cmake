# What `cmake --install` copies. The programs find lib/offgauge from their own place, so the folders have these
# names on every system, and an installed prefix can be moved.
include(CMakePackageConfigHelpers)

# Each program and shared library goes where it lies in the build folder.
function(offgauge_install_binaries folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
      get_target_property(place ${target} RUNTIME_OUTPUT_DIRECTORY)
    elseif(type MATCHES "^(SHARED|MODULE)_LIBRARY$" AND NOT target STREQUAL markers)
      get_target_property(place ${target} LIBRARY_OUTPUT_DIRECTORY)
    else()
      continue()
    endif()
    file(RELATIVE_PATH destination ${PROJECT_BINARY_DIR} ${place})
    install(TARGETS ${target} DESTINATION ${destination})
  endforeach()
  get_property(subfolders DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    offgauge_install_binaries(${subfolder})
  endforeach()
endfunction()

offgauge_install_binaries(${PROJECT_SOURCE_DIR})
install(TARGETS offgauge-openmp DESTINATION lib/offgauge)
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/liboffgauge-runtime.a DESTINATION lib/offgauge)
install(DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/include DESTINATION lib/offgauge)

# The region API, for CMake and for pkg-config. Every release keeps it working, so a newer one will always do.
set_target_properties(markers PROPERTIES EXPORT_NAME offgauge)
install(TARGETS markers EXPORT offgauge DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include DESTINATION .)
install(EXPORT offgauge NAMESPACE offgauge:: FILE offgaugeConfig.cmake DESTINATION lib/cmake/offgauge)
write_basic_package_version_file(offgaugeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/offgaugeConfigVersion.cmake DESTINATION lib/cmake/offgauge)
configure_file(cmake/offgauge.pc.in lib/pkgconfig/offgauge.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/pkgconfig/offgauge.pc DESTINATION lib/pkgconfig)

install(CODE "execute_process(COMMAND \"$<TARGET_FILE:offgauge>\" help --completion bash
  OUTPUT_FILE \"${PROJECT_BINARY_DIR}/offgauge.bash\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${PROJECT_BINARY_DIR}/offgauge.bash RENAME offgauge DESTINATION share/bash-completion/completions)
install(DIRECTORY examples DESTINATION share/offgauge PATTERN *.profile EXCLUDE)
install(DIRECTORY validate/bench DESTINATION share/offgauge)
install(DIRECTORY docs DESTINATION share/doc/offgauge)
install(FILES README.md LICENSE DESTINATION share/doc/offgauge)
