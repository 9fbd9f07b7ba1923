add_subdirectory(pass)
add_subdirectory(runtime)
add_subdirectory(wrapper)
add_subdirectory(baseline)
