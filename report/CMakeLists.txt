offgauge_sources(sources)
add_library(report STATIC ${sources})
target_link_libraries(report PUBLIC model validate PkgConfig::JANSSON)
offgauge_sanitize(report)
