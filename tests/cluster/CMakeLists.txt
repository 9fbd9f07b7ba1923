foreach(name signals mpi blas)
  offgauge_test(${name})
endforeach()
offgauge_test(job SOURCES ../profile/specimen.c LIBRARIES profile)
