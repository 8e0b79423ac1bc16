# AREA/test_NAME.c (cmocka) and AREA/test_NAME.py (unittest) each become the test AREA.NAME, with
# the label AREA. An area that needs more has a CMakeLists.txt of its own.

find_package(Python3 3.9 COMPONENTS Interpreter)
find_library(ANIMC_CMOCKA cmocka)
if(NOT Python3_FOUND OR NOT ANIMC_CMOCKA)
    message(STATUS "Some tests are left out: they need Python 3 and cmocka")
endif()

set(ANIMC_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH
    "Real assets and expected traces; tests that need them are skipped where they are absent")
set(test_environment
    ANIMC=$<TARGET_FILE:animc>
    ANIMC_CORPUS=${ANIMC_CORPUS}
    ANIMC_BUILD_DIR=${PROJECT_BINARY_DIR}
    ANIMC_SANITIZED=$<BOOL:${ANIMC_SANITIZED}>
    PYTHONDONTWRITEBYTECODE=1)

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c */test_*.py)
foreach(file IN LISTS test_files)
    string(REGEX MATCH "^(.*)/test_(.*)\\.(c|py)$" matched ${file})
    set(area ${CMAKE_MATCH_1})
    set(name ${area}.${CMAKE_MATCH_2})
    if(CMAKE_MATCH_3 STREQUAL "c" AND ANIMC_CMOCKA)
        set(program test_${area}_${CMAKE_MATCH_2})
        add_executable(${program} ${file})
        target_link_libraries(${program} PRIVATE animc_compiler ${ANIMC_CMOCKA})
        add_test(NAME ${name} COMMAND ${program} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${area})
    elseif(CMAKE_MATCH_3 STREQUAL "py" AND Python3_FOUND)
        add_test(NAME ${name} COMMAND Python3::Interpreter run.py ${file}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    else()
        continue()
    endif()
    set_tests_properties(${name} PROPERTIES
        LABELS ${area} ENVIRONMENT "${test_environment}" SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

file(GLOB area_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area_list IN LISTS area_lists)
    get_filename_component(area ${area_list} DIRECTORY)
    add_subdirectory(${area})
endforeach()
