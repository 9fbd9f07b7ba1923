offgauge_test(calculators LIBRARIES model)

offgauge_test(cuda_occupancy LIBRARIES model)
find_path(CUDA_OCCUPANCY_INCLUDE_DIR cuda_occupancy.h HINTS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
  PATH_SUFFIXES include)
if(CUDA_OCCUPANCY_INCLUDE_DIR)
  target_include_directories(cuda_occupancy_test SYSTEM PRIVATE ${CUDA_OCCUPANCY_INCLUDE_DIR})
  target_compile_definitions(cuda_occupancy_test PRIVATE HAVE_CUDA_OCCUPANCY)
endif()
