add_library(kernel_model STATIC
  ../occupancy.c
  addresses.c
  bounds.c
  cache.c
  code.c
  compile.c
  divergence.c
  executions.c
  grid.c
  groups.c
  instructions.c
  kernel.c
  latency.c
  launch.c
  locality.c
  nest.c
  region.c
  replay.c
  request.c
  reuse.c
  scatter.c
  traffic.c
)
target_link_libraries(kernel_model PUBLIC profile target)
offgauge_sanitize(kernel_model)
