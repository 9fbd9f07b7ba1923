add_library(profile STATIC
  profile.c
  summary.c
)
target_link_libraries(profile PUBLIC base PRIVATE PkgConfig::ZSTD)
offgauge_sanitize(profile)
