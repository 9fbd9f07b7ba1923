offgauge_test(scale_command SOURCES runs.c LIBRARIES projection_test_support)
offgauge_test(scale_forecast LIBRARIES profile)
offgauge_test(scale_real_runs SOURCES runs.c LIBRARIES projection_test_support)
target_compile_definitions(scale_command_test PRIVATE CLANG="${OFFGAUGE_LLVM_BIN}/clang")
