add_library(projection STATIC
  host_time.c
)
target_link_libraries(projection PUBLIC profile)
offgauge_sanitize(projection)
