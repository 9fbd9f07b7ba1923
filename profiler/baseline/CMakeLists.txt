# Preloaded into the user's program. It has its own copy of the unwinder, and binds every symbol at
# load time, so that its signal handler shares no lock with the program.
add_library(offgauge-sampler MODULE
  sampler/signals.c
  sampler/threads.c
  sampler/timer.c
  sampler/waits.c
  sampler/walk.c
)
target_link_options(offgauge-sampler PRIVATE -static-libgcc LINKER:-z,now LINKER:--exclude-libs,ALL)

pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libelf)
add_library(baseline STATIC
  attribute.c
  baseline.c
  check.c
  executable.c
  match.c
  module.c
  processor.c
  recording.c
  sources.c
  stacks.c
  statements.c
  timeline.c
  trust.c
)
target_compile_definitions(baseline PRIVATE SAMPLER_LIBRARY="$<TARGET_FILE_NAME:offgauge-sampler>")
target_include_directories(baseline PRIVATE ${UTHASH_INCLUDE_DIR})
target_link_libraries(baseline PUBLIC base profile PRIVATE PkgConfig::DW PkgConfig::ELF)
add_dependencies(baseline offgauge-sampler)
offgauge_sanitize(baseline)
