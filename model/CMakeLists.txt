add_subdirectory(kernel)
add_subdirectory(target)
add_subdirectory(projection)
