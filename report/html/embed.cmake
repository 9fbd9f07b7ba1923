# cmake -DOUTPUT=page.c -P embed.cmake
# Writes page.css and page.js as C strings, so that an installed offgauge needs no data folder.
set(text "")
foreach(kind css js)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/page.${kind}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND text "const char html_page_${kind}[] = \"${escaped}\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}")
