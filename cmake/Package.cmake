# The Debian package: `cpack` in the build folder. dpkg-shlibdeps adds the libraries that this build links.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The offgauge maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "estimates which loops of a CPU program are worth moving to which GPU")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "offgauge profiles one run of a C, C++ or Fortran program, and estimates the time of
its loops on GPUs that are described in YAML. It needs no GPU.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS clang-${OFFGAUGE_LLVM_MAJOR})
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "flang-${OFFGAUGE_LLVM_MAJOR}, gfortran")
include(CPack)
