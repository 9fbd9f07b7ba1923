add_library(test_support STATIC checks.c profiles.c reading.c runs.c support.c)
target_link_libraries(test_support PUBLIC base profile PkgConfig::CMOCKA PkgConfig::JANSSON)
target_compile_definitions(test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
offgauge_sanitize(test_support)
