foreach(name signals mpi blas)
  offgauge_test(${name} SOURCES ../cli/checks.c reading.c)
endforeach()
offgauge_test(job SOURCES ../profile/specimen.c LIBRARIES profile)
