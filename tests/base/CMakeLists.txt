offgauge_test(arena)
offgauge_test(error)
offgauge_test(file)
target_link_options(file_test PRIVATE LINKER:--wrap=fsync)
