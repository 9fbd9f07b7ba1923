# bench/ is a project of its own, and programs/ folders hold what is profiled.
offgauge_sources(sources)
list(FILTER sources EXCLUDE REGEX "/validate/(bench|[a-z]+/programs)/")
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
add_library(validate STATIC ${sources})
target_link_libraries(validate PUBLIC model PkgConfig::JANSSON PRIVATE PkgConfig::SQLITE PkgConfig::EXPAT)
offgauge_sanitize(validate)

add_subdirectory(bench)
add_subdirectory(published)
