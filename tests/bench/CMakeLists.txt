set(bench ${PROJECT_SOURCE_DIR}/validate/bench)

add_library(bench_test_support STATIC results.c)
target_link_libraries(bench_test_support PUBLIC test_support)
offgauge_sanitize(bench_test_support)

# offgauge-bench with a stand-in in the place of its CUDA back end, and no other.
add_library(bench_choosing OBJECT ${bench}/choosing.c)
target_compile_definitions(bench_choosing PRIVATE BENCH_HAS_CUDA)
offgauge_sanitize(bench_choosing)
add_executable(mock-bench mock_backend.c)
target_link_libraries(mock-bench PRIVATE bench_choosing bench_main)
offgauge_sanitize(mock-bench)

offgauge_test(bench LIBRARIES bench_test_support bench_host validate)
offgauge_test(validate LIBRARIES bench_test_support)
offgauge_test(opencl LIBRARIES bench_test_support)
offgauge_test(oclgrind LIBRARIES bench_test_support validate)
offgauge_test(cuda LIBRARIES bench_test_support)
add_dependencies(bench_test mock-bench)
add_dependencies(validate_test mock-bench)

# The real CUDA back end, on stand-ins for the runtime and cuBLAS.
if(TARGET bench_cuda)
  add_executable(fake-cuda-bench fake_cuda.c)
  target_link_libraries(fake-cuda-bench PRIVATE bench_choosing bench_main bench_cuda)
  offgauge_sanitize(fake-cuda-bench)
  add_dependencies(cuda_test fake-cuda-bench)
  target_compile_definitions(cuda_test PRIVATE HAVE_CUDA)

  get_target_property(definitions bench_cuda INTERFACE_COMPILE_DEFINITIONS)
  if(definitions MATCHES CUBLAS_FOLDER)
    find_package(CUDAToolkit QUIET)
    add_library(fake_cublas SHARED fake_cublas.c)
    target_include_directories(fake_cublas SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
    set_target_properties(fake_cublas PROPERTIES OUTPUT_NAME cublas SOVERSION ${CUDAToolkit_VERSION_MAJOR}
      C_VISIBILITY_PRESET default LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
    add_dependencies(cuda_test fake_cublas)
    target_compile_definitions(cuda_test PRIVATE HAVE_CUBLAS)
  endif()
endif()
