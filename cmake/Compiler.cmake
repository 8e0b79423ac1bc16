# The compiler: the library animc_compiler, which tests and fuzzers call, and the program animc.

find_program(ANIMC_RE2C re2c)
find_program(ANIMC_LEMON lemon)
# xxHash and stb are used as headers alone, so the build machine's copies serve any target.
find_path(ANIMC_XXHASH_INCLUDE xxhash.h PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH)
find_path(ANIMC_STB_INCLUDE stb_image.h PATHS /usr/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH)
if(NOT MSVC)
    # With the static zlib, where there is one, the program needs nothing but the C library.
    find_library(ZLIB_LIBRARY NAMES libz.a z)
endif()
find_package(ZLIB)
if(NOT ANIMC_RE2C OR NOT ANIMC_LEMON OR NOT ANIMC_XXHASH_INCLUDE OR NOT ANIMC_STB_INCLUDE
   OR NOT ZLIB_FOUND)
    message(FATAL_ERROR "animc needs re2c, Lemon, xxHash, stb and zlib "
                        "(Debian: re2c lemon libxxhash-dev libstb-dev zlib1g-dev)")
endif()

set(generated_dir ${PROJECT_BINARY_DIR}/generated)
file(CONFIGURE OUTPUT ${generated_dir}/version.h CONTENT "#define ANIMC_VERSION \"@PROJECT_VERSION@\"\n")

file(GLOB_RECURSE compiler_sources CONFIGURE_DEPENDS compiler/*.c gen/*.c)
list(FILTER compiler_sources EXCLUDE REGEX "/cli/main\\.c$")
if(WIN32)
    list(FILTER compiler_sources EXCLUDE REGEX "/os_posix\\.c$")
else()
    list(FILTER compiler_sources EXCLUDE REGEX "/os_windows\\.c$")
endif()

file(GLOB lexers CONFIGURE_DEPENDS grammar/*.re)
file(GLOB lexer_includes CONFIGURE_DEPENDS grammar/common/*.re)
foreach(lexer IN LISTS lexers)
    get_filename_component(name ${lexer} NAME_WE)
    add_custom_command(
        OUTPUT ${generated_dir}/${name}_lexer.c
        COMMAND ${ANIMC_RE2C} -W --no-generation-date --no-version -o ${name}_lexer.c ${lexer}
        WORKING_DIRECTORY ${generated_dir}
        DEPENDS ${lexer} ${lexer_includes}
        VERBATIM)
    list(APPEND compiler_sources ${generated_dir}/${name}_lexer.c)
endforeach()

# Lemon names its output after its input, and leaves an unchanged header untouched.
file(GLOB parsers CONFIGURE_DEPENDS grammar/*.y)
foreach(parser IN LISTS parsers)
    get_filename_component(name ${parser} NAME_WE)
    add_custom_command(
        OUTPUT ${generated_dir}/${name}_parser.c ${generated_dir}/${name}_parser.h
        COMMAND ${CMAKE_COMMAND} -E copy ${parser} ${name}_parser.y
        COMMAND ${ANIMC_LEMON} -q ${name}_parser.y
        COMMAND ${CMAKE_COMMAND} -E touch ${name}_parser.h
        WORKING_DIRECTORY ${generated_dir}
        DEPENDS ${parser}
        VERBATIM)
    list(APPEND compiler_sources ${generated_dir}/${name}_parser.c)
    if(ANIMC_STRICT AND NOT MSVC)
        # For Lemon's template.
        set_source_files_properties(${generated_dir}/${name}_parser.c PROPERTIES COMPILE_OPTIONS
            "-Wno-conversion;-Wno-sign-conversion;-Wno-missing-prototypes;-Wno-unused-parameter;-Wno-unused-variable;-Wno-type-limits")
    endif()
endforeach()

function(embed table)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    list(JOIN files "|" joined)
    add_custom_command(
        OUTPUT ${generated_dir}/${table}.c
        COMMAND ${CMAKE_COMMAND} -DTABLE=${table} -DFILES=${joined}
                -DOUTPUT=${generated_dir}/${table}.c -P ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
        DEPENDS ${files} ${CMAKE_CURRENT_LIST_DIR}/Embed.cmake
        VERBATIM)
    set(compiler_sources ${compiler_sources} ${generated_dir}/${table}.c PARENT_SCOPE)
endfunction()
embed(runtime_files runtime/*.[ch])
set(page compiler/live/play/page)
embed(page_files ${page}/*.html ${page}/*.css ${page}/*.js)

# The HTTP library is optional: without it `animc play` says what is missing.
option(ANIMC_PLAY "Build animc play, if libmicrohttpd is there" ON)
find_path(ANIMC_HTTP_INCLUDE microhttpd.h)
if(ANIMC_PLAY AND ANIMC_HTTP_INCLUDE)
    list(FILTER compiler_sources EXCLUDE REGEX "/play/server_absent\\.c$")
    set_source_files_properties(compiler/live/play/server.c PROPERTIES
        COMPILE_DEFINITIONS _DEFAULT_SOURCE INCLUDE_DIRECTORIES ${ANIMC_HTTP_INCLUDE})
else()
    list(FILTER compiler_sources EXCLUDE REGEX "/play/server\\.c$")
    message(STATUS "animc play is left out: it needs libmicrohttpd (Debian: libmicrohttpd-dev)")
endif()

add_library(animc_compiler STATIC ${compiler_sources})
target_include_directories(animc_compiler
    PUBLIC ${PROJECT_SOURCE_DIR}/compiler ${PROJECT_SOURCE_DIR} ${generated_dir})
# Copies, since the folders that they came from may hold another system's C library.
set(header_libraries ${PROJECT_BINARY_DIR}/header_libraries)
file(COPY ${ANIMC_XXHASH_INCLUDE}/xxhash.h ${ANIMC_STB_INCLUDE}/stb_image.h
          ${ANIMC_STB_INCLUDE}/stb_image_write.h DESTINATION ${header_libraries})
target_include_directories(animc_compiler SYSTEM PRIVATE ${header_libraries})
target_link_libraries(animc_compiler PUBLIC animc_runtime ZLIB::ZLIB ${CMAKE_DL_LIBS})
target_compile_features(animc_compiler PUBLIC c_std_11)
# Its files reuse static names freely, so they cannot share a unit. The runtime's files can.
set_target_properties(animc_compiler PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF UNITY_BUILD OFF)
# A fused multiply-add would make the output depend on the host. Windows also needs to be told to
# give the stack that other hosts give, which the limits on nesting assume.
set(stack_bytes 8388608)
if(MSVC)
    target_compile_options(animc_compiler PRIVATE /utf-8 /fp:precise
        $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_definitions(animc_compiler PUBLIC _CRT_SECURE_NO_WARNINGS)
    target_link_options(animc_compiler PUBLIC /STACK:${stack_bytes})
else()
    target_compile_options(animc_compiler PRIVATE -ffp-contract=off)
    # A damaged JPEG overflows stb_image's sums, which must give wrong pixels and nothing worse.
    set_source_files_properties(compiler/image/decode_stb.c PROPERTIES COMPILE_OPTIONS -fwrapv)
endif()
if(MINGW)
    # MinGW's own printf and strtod follow C99, and so agree with other hosts to the last digit.
    target_compile_definitions(animc_compiler PUBLIC __USE_MINGW_ANSI_STDIO=1)
    # Its isfinite() narrows a double in a branch that is never taken.
    target_compile_options(animc_compiler PRIVATE -Wno-float-conversion)
    target_link_options(animc_compiler PUBLIC -static -Wl,--stack,${stack_bytes})
elseif(NOT WIN32)
    find_package(Iconv REQUIRED)
    target_link_libraries(animc_compiler PUBLIC Iconv::Iconv m)
    set_source_files_properties(compiler/base/system/os_posix.c PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE)
endif()

add_executable(animc compiler/cli/main.c)
target_link_libraries(animc PRIVATE animc_compiler)
add_executable(animc::animc ALIAS animc)
