add_library(targets_report STATIC targets.c)
target_link_libraries(targets_report PUBLIC target PRIVATE PkgConfig::JANSSON)
offgauge_sanitize(targets_report)
