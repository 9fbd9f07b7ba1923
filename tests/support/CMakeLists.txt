add_library(test_support STATIC support.c)
target_link_libraries(test_support PUBLIC base PkgConfig::CMOCKA PkgConfig::JANSSON)
target_compile_definitions(test_support PUBLIC
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
offgauge_sanitize(test_support)
