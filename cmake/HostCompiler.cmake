# As a subproject, animc is built in a build folder of its own. The parent's toolchain and flags,
# which may be a console's, then reach only the runtime.
set(ANIMC_EXECUTABLE "" CACHE FILEPATH "An animc that runs on this host; empty to build one")
set(ANIMC_HOST_CMAKE_ARGS "" CACHE STRING "Extra CMake arguments for building animc for the host")

if(ANIMC_EXECUTABLE)
    _animc_import_compiler("${ANIMC_EXECUTABLE}")
    return()
endif()

set(host_folder "${PROJECT_BINARY_DIR}/host")
set(host_program "${host_folder}/animc")
if(CMAKE_HOST_WIN32)
    string(APPEND host_program ".exe")
endif()

set(host_arguments -DCMAKE_BUILD_TYPE=Release -DANIMC_BUILD_TESTS=OFF
    "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${host_folder}"
    -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
if(NOT CMAKE_CROSSCOMPILING)
    list(APPEND host_arguments "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}")
endif()

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS
    compiler/* gen/*.[ch] grammar/* runtime/*.[ch] cmake/*)
cmake_host_system_information(RESULT host_cores QUERY NUMBER_OF_LOGICAL_CORES)
set(host_cmake "${CMAKE_COMMAND}" -E env --unset=CC --unset=CFLAGS --unset=CPPFLAGS --unset=LDFLAGS
    --unset=CMAKE_TOOLCHAIN_FILE --unset=MAKEFLAGS "${CMAKE_COMMAND}")
add_custom_command(OUTPUT "${host_program}"
    COMMAND ${host_cmake} -S "${PROJECT_SOURCE_DIR}" -B "${host_folder}" --log-level=WARNING
        --no-warn-unused-cli ${host_arguments} ${ANIMC_HOST_CMAKE_ARGS}
    COMMAND ${host_cmake} --build "${host_folder}" --config Release --target animc
        --parallel ${host_cores}
    COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${host_program}"
    DEPENDS ${host_sources} "${PROJECT_SOURCE_DIR}/CMakeLists.txt"
    COMMENT "Building animc for the host"
    VERBATIM)
add_custom_target(animc_host DEPENDS "${host_program}")
_animc_import_compiler("${host_program}")
add_dependencies(animc::animc animc_host)
