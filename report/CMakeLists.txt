add_library(targets_report STATIC targets.c)
target_link_libraries(targets_report PUBLIC target PRIVATE PkgConfig::JANSSON)
offgauge_sanitize(targets_report)
add_library(report STATIC
  advice.c
  json.c
  loops_json.c
  loops_text.c
  projection_json.c
  projection_loops.c
  projection_text.c
  run.c
  run_calls.c
  table.c
  text.c
  wording.c
  wording_names.c
)
target_link_libraries(report PUBLIC projection PkgConfig::JANSSON)
offgauge_sanitize(report)
