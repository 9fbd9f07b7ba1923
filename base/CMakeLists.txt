add_library(base STATIC
  arena.c
  error.c
  file.c
  process.c
  suggest.c
  units.c
)
target_link_libraries(base PUBLIC m)
offgauge_sanitize(base)
