offgauge_sources(sources)
add_library(profile STATIC ${sources})
target_link_libraries(profile PUBLIC base PRIVATE PkgConfig::ZSTD)
offgauge_sanitize(profile)
