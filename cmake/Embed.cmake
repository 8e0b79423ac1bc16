# cmake -DTABLE=name "-DFILES=a|b" -DOUTPUT=name.c -P Embed.cmake
# Writes text files as a table of cli/embedded.h. Bytes in hex meet no compiler's limit on strings.
string(REPLACE "|" ";" files "${FILES}")
set(arrays "")
set(rows "")
foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME)
    string(MAKE_C_IDENTIFIER "text_${name}" array)
    file(READ "${file}" digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${array}[] = {\n${bytes}0};\n")
    string(APPEND rows "{\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE "${OUTPUT}"
    "#include \"cli/embedded.h\"\n${arrays}const EmbeddedFile ${TABLE}[] = {\n${rows}{0}};\n")
