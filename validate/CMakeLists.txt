# bench/ is a project of its own, and programs/ folders hold what is profiled.
offgauge_sources(sources)
list(FILTER sources EXCLUDE REGEX "/validate/(bench|[a-z]+/programs)/")
add_library(validate STATIC ${sources})
target_link_libraries(validate PUBLIC model PkgConfig::JANSSON)
offgauge_sanitize(validate)

add_subdirectory(bench)
