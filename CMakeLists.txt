cmake_minimum_required(VERSION 3.21)
project(animc VERSION 0.1.0 LANGUAGES C DESCRIPTION "Compiles animation descriptions to C")

option(ANIMC_BUILD_TESTS "Build animc's tests" ${PROJECT_IS_TOP_LEVEL})
option(ANIMC_STRICT "Compile with strict warnings, as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(ANIMC_STRICT)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                        -Wmissing-prototypes -Wcast-qual -Wformat=2 -Wundef -Wvla -Werror)
endif()

file(GLOB runtime_sources CONFIGURE_DEPENDS runtime/*.c)
if(runtime_sources)
    add_library(animc_runtime STATIC ${runtime_sources})
    target_include_directories(animc_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime>)
    set_target_properties(animc_runtime PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
else()
    add_library(animc_runtime INTERFACE)
    target_include_directories(animc_runtime INTERFACE ${PROJECT_SOURCE_DIR}/runtime)
endif()

include(cmake/Compiler.cmake)
include(cmake/Package.cmake OPTIONAL)

if(ANIMC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
