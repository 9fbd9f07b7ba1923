add_library(options STATIC options.c)
target_link_libraries(options PUBLIC base PRIVATE wrapper)
offgauge_sanitize(options)

add_executable(offgauge
  analyze.c
  command.c
  loops.c
  main.c
  profiling.c
  progress.c
  run.c
  targets.c
  output.c
  project.c
)
target_link_libraries(offgauge PRIVATE
  baseline
  launch
  options
  profile
  targets_report
  report
)
offgauge_sanitize(offgauge)
