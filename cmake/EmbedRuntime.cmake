# cmake -DFOLDER=runtime -DOUTPUT=runtime_files.c -P EmbedRuntime.cmake
# Writes the table from which `animc runtime` gives out the runtime's sources.
file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/*.[ch]")
set(rows "")
foreach(name IN LISTS names)
    file(READ "${FOLDER}/${name}" text)
    string(REPLACE "\\" "\\\\" text "${text}")
    string(REPLACE "\"" "\\\"" text "${text}")
    string(REPLACE "?" "\\?" text "${text}")
    string(REPLACE "\n" "\\n\"\n\"" text "${text}")
    string(APPEND rows "{\"${name}\",\n\"${text}\"},\n")
endforeach()
file(WRITE "${OUTPUT}"
    "#include \"cli/runtime.h\"\nconst RuntimeFile runtime_files[] = {\n${rows}{0}};\n")
