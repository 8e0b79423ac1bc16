cmake_minimum_required(VERSION 3.21)
project(animc VERSION 0.1.0 LANGUAGES C DESCRIPTION "Compiles animation descriptions to C")

include(cmake/AnimcAssets.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
    _animc_add_runtime("${PROJECT_SOURCE_DIR}/runtime" EXCLUDE_FROM_ALL)
    include(cmake/HostCompiler.cmake)
    return()
endif()

option(ANIMC_BUILD_TESTS "Build animc's tests" ON)
option(ANIMC_STRICT "Compile with strict warnings, as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(ANIMC_STRICT AND MSVC)
    add_compile_options(/W3 /WX)
elseif(ANIMC_STRICT)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                        -Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Werror)
endif()

_animc_add_runtime("${PROJECT_SOURCE_DIR}/runtime")
set_target_properties(animc_runtime PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

include(cmake/Compiler.cmake)
include(cmake/Package.cmake)

if(ANIMC_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)
    enable_testing()
    add_subdirectory(tests)
endif()
