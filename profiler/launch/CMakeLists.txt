add_library(launch STATIC
  build.c
  input.c
  launch.c
  only.c
  ranks.c
)
target_link_libraries(launch PUBLIC profile PRIVATE baseline wrapper Threads::Threads)
offgauge_sanitize(launch)
