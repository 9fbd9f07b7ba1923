# Adds the CUDA back end if the toolkit works. nvcc is called directly, since CMake's CUDA language often fails
# with a toolkit that is newer than CMake itself.
set(OFFGAUGE_NVCC_FLAGS "" CACHE STRING "More options for nvcc, such as -ccbin=g++-12")

find_package(CUDAToolkit 11.1 QUIET)
if(NOT CUDAToolkit_FOUND OR NOT TARGET CUDA::cudart_static)
  return()
endif()

set(usual_architectures sm_80 sm_90)
if(CUDAToolkit_VERSION VERSION_LESS 11.8)
  list(REMOVE_ITEM usual_architectures sm_90)
endif()
set(OFFGAUGE_CUDA_ARCHITECTURES "${usual_architectures}" CACHE STRING
  "GPUs to compile for; the driver compiles for any other from sm_75 on")

separate_arguments(nvcc_flags UNIX_COMMAND "${OFFGAUGE_NVCC_FLAGS}")
set(nvcc ${CUDAToolkit_NVCC_EXECUTABLE} ${nvcc_flags})
if(NOT OFFGAUGE_WORKING_NVCC STREQUAL nvcc)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/trial.cu "__global__ void trial() {}\n")
  execute_process(COMMAND ${nvcc} -ptx trial.cu WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
    RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(failed)
    message(WARNING "nvcc does not work, so offgauge-bench gets no CUDA back end. If it rejects the host's "
      "compiler, name another with -DOFFGAUGE_NVCC_FLAGS=-ccbin=g++-12. It said:\n${said}")
    return()
  endif()
  set(OFFGAUGE_WORKING_NVCC "${nvcc}" CACHE INTERNAL "")
endif()

set(codes -gencode=arch=compute_75,code=compute_75)
foreach(architecture IN LISTS OFFGAUGE_CUDA_ARCHITECTURES)
  string(REPLACE "sm_" "" number ${architecture})
  list(APPEND codes -gencode=arch=compute_${number},code=sm_${number})
endforeach()
set(object ${CMAKE_CURRENT_BINARY_DIR}/cuda_kernels.o)
add_custom_command(OUTPUT ${object}
  COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${nvcc} ${codes} -O2 -Xcompiler=-fPIC
          -c ${CMAKE_CURRENT_LIST_DIR}/kernels.cu -o ${object}
  DEPENDS cuda/kernels.cu cuda/kernels.h kernels/list.h kernels/all.h ${kernel_sources}
  COMMENT "Compiling the CUDA kernels"
  VERBATIM)

# The host's side, which the tests also link to a stand-in for the runtime.
add_library(bench_cuda OBJECT cuda/backend.c cuda/blas.c cuda/survey.c)
target_include_directories(bench_cuda SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_compile_definitions(bench_cuda INTERFACE BENCH_HAS_CUDA)
target_link_libraries(bench_cuda INTERFACE ${CMAKE_DL_LIBS})
offgauge_sanitize(bench_cuda)
if(TARGET CUDA::cublas)
  get_filename_component(cublas_folder ${CUDA_cublas_LIBRARY} DIRECTORY)
  target_compile_definitions(bench_cuda PUBLIC CUBLAS_FOLDER="${cublas_folder}")
endif()

target_sources(offgauge-bench PRIVATE ${object})
target_link_libraries(offgauge-bench PRIVATE bench_cuda CUDA::cudart_static stdc++)
list(APPEND backends cuda)
