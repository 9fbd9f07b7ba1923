offgauge_test(options LIBRARIES options)
offgauge_test(process)
offgauge_test(run LIBRARIES profile)
offgauge_test(marked)
offgauge_test(analyze)

# Compiled only so that the warnings and the linter see them.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
add_library(examples OBJECT ${example_sources})
