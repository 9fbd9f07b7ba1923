# Every build compiles the harness, so that the warnings and the linter see it.
add_library(fuzz_harness OBJECT harness.c mutate_profile.c readers.c)
target_link_libraries(fuzz_harness PUBLIC profile PkgConfig::JANSSON PkgConfig::ZSTD)

if(OFFGAUGE_FUZZ)
  # offgauge itself, with libFuzzer's main in the place of its own.
  get_target_property(sources offgauge SOURCES)
  get_target_property(libraries offgauge LINK_LIBRARIES)
  list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")
  add_executable(fuzz_readers ${sources})
  target_link_libraries(fuzz_readers PRIVATE fuzz_harness ${libraries})
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer LINKER:--wrap=file_read LINKER:--wrap=fsync)
  offgauge_sanitize(fuzz_readers)
endif()
