offgauge_test(attribute LIBRARIES baseline)
offgauge_test(sources LIBRARIES baseline)
offgauge_test(timeline LIBRARIES baseline)
offgauge_test(trust LIBRARIES baseline)
offgauge_test(sampler LIBRARIES baseline)
# It finds the sampler as offgauge does: under the folder above its own.
set_target_properties(sampler_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
offgauge_test(native LIBRARIES profile)
target_compile_definitions(native_test PRIVATE CLANG="${OFFGAUGE_LLVM_BIN}/clang")
