set(short_names gen9=gen9-gt2,a100=a100-sxm4-80gb,h100=h100-sxm5,7900xtx=rx7900xtx)
file(GLOB target_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/targets/*.yaml)
add_custom_command(OUTPUT builtin.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/targets -DSHORT_NAMES=${short_names}
          -DOUTPUT=builtin.c -P ${CMAKE_CURRENT_SOURCE_DIR}/target/embed.cmake
  DEPENDS target/embed.cmake ${target_files}
  VERBATIM)

offgauge_sources(sources)
add_library(model STATIC builtin.c ${sources})
target_link_libraries(model PUBLIC profile PRIVATE PkgConfig::YAML)
offgauge_sanitize(model)
