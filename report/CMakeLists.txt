add_custom_command(OUTPUT page.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page.c -P ${CMAKE_CURRENT_SOURCE_DIR}/html/embed.cmake
  DEPENDS html/embed.cmake html/page.css html/page.js
  VERBATIM)

offgauge_sources(sources)
add_library(report STATIC page.c ${sources})
target_link_libraries(report PUBLIC model validate PkgConfig::JANSSON)
offgauge_sanitize(report)
