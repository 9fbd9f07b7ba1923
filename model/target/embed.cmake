# cmake -DFOLDER=targets -DSHORT_NAMES=short=name,... -DOUTPUT=builtin.c -P embed.cmake
# Writes every target file into a C table, so that an installed offgauge needs no data folder.
file(GLOB files "${FOLDER}/*.yaml")
set(rows "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME_WLE)
  set(short_name "")
  if(",${SHORT_NAMES}," MATCHES ",([^,=]+)=${name},")
    set(short_name "${CMAKE_MATCH_1}")
  endif()
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "    {\"${name}\", \"${short_name}\", \"${escaped}\"},\n")
endforeach()
file(WRITE "${OUTPUT}"
  "#include \"model/target.h\"\n\nconst struct builtin_target builtin_targets[] = {\n${rows}    {0},\n};\n")
