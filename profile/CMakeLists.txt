add_library(profile STATIC
  decode.c
  encode.c
  job.c
  merge.c
  parts.c
  profile.c
  renumber.c
  schema.c
  store.c
  summary.c
  validate.c
)
target_link_libraries(profile PUBLIC base PRIVATE PkgConfig::ZSTD)
offgauge_sanitize(profile)
