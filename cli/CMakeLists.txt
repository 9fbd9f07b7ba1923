add_library(options STATIC options.c)
target_link_libraries(options PUBLIC base PRIVATE wrapper)
offgauge_sanitize(options)

# The table of commands: one for each file in commands/.
file(GLOB command_files CONFIGURE_DEPENDS commands/*.c)
foreach(file IN LISTS command_files)
  get_filename_component(name ${file} NAME_WE)
  string(APPEND declarations "extern const struct command ${name}_command;\n")
  string(APPEND rows "&${name}_command, ")
endforeach()
file(CONFIGURE OUTPUT commands.c CONTENT
  "#include \"cli/command.h\"\n${declarations}const struct command *const commands[] = {${rows}NULL};\n")

offgauge_sources(sources)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/options.c)
add_executable(offgauge ${sources} ${CMAKE_CURRENT_BINARY_DIR}/commands.c)
target_link_libraries(offgauge PRIVATE baseline counters launch options report)
offgauge_sanitize(offgauge)
