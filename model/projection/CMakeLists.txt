add_library(projection STATIC
  candidates.c
  choice.c
  decisions.c
  host_time.c
  offload_find.c
  offload_parse.c
  pricing.c
  program.c
  projection.c
  selection.c
  timeline.c
  transfers.c
)
target_link_libraries(projection PUBLIC kernel_model profile target)
offgauge_sanitize(projection)
