add_subdirectory(target)
add_subdirectory(projection)
