find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(DW REQUIRED IMPORTED_TARGET libdw)
find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)
find_path(BSD_TREE_INCLUDE_DIR bsd/sys/tree.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# The pass loads only into the LLVM release that it was built for, so the compilers come from there too.
set(OFFGAUGE_LLVM_MAJOR 22)
find_program(OFFGAUGE_LLVM_CONFIG llvm-config-${OFFGAUGE_LLVM_MAJOR} REQUIRED)
execute_process(COMMAND ${OFFGAUGE_LLVM_CONFIG} --bindir
  OUTPUT_VARIABLE OFFGAUGE_LLVM_BIN OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${OFFGAUGE_LLVM_CONFIG} --includedir
  OUTPUT_VARIABLE OFFGAUGE_LLVM_INCLUDE OUTPUT_STRIP_TRAILING_WHITESPACE)
