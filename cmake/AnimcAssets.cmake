# animc_add_assets(), shared by the installed package and by add_subdirectory().
# docs/build-integration.md is its reference.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)

# Defines animc::runtime from sources, so that it is compiled for whatever the project targets.
function(_animc_add_runtime folder)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.c")
    add_library(animc_runtime STATIC ${ARGN} ${sources})
    add_library(animc::runtime ALIAS animc_runtime)
    target_include_directories(animc_runtime PUBLIC "${folder}")
    target_compile_features(animc_runtime PRIVATE c_std_99)
    target_compile_options(animc_runtime PRIVATE
        "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
    get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(has_shared_libraries)
        set_target_properties(animc_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

# Defines animc::animc as a program that exists already, or that another target makes.
function(_animc_import_compiler path)
    add_executable(animc::animc IMPORTED GLOBAL)
    set_target_properties(animc::animc PROPERTIES IMPORTED_LOCATION "${path}")
endfunction()

# Turns the keywords that animc_add_assets() parsed into `options`.
macro(_animc_translate_options)
    set(options "")
    foreach(keyword IN LISTS flag_keywords text_keywords path_keywords)
        string(TOLOWER "--${keyword}" option)
        string(REPLACE "_" "-" option "${option}")
        if(keyword IN_LIST flag_keywords)
            if(arg_${keyword})
                list(APPEND options "${option}")
            endif()
        elseif(DEFINED arg_${keyword})
            if(keyword IN_LIST path_keywords)
                cmake_path(ABSOLUTE_PATH arg_${keyword} NORMALIZE)
            endif()
            list(APPEND options "${option}" "${arg_${keyword}}")
        endif()
    endforeach()
    foreach(root IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH root NORMALIZE)
        list(APPEND options -I "${root}")
    endforeach()
    list(APPEND options ${arg_OPTIONS})
endmacro()

# The outputs must be known before animc can run, so the default name is chosen here.
function(_animc_name_from_file file result)
    cmake_path(GET file STEM LAST_ONLY stem)
    set(name "${stem}")
    if(NOT stem MATCHES "^[A-Za-z][A-Za-z0-9_]*$")
        string(REGEX MATCHALL "[A-Za-z0-9]+" words "${stem}")
        if(NOT words MATCHES "^[A-Za-z]")
            list(PREPEND words asset)
        endif()
        if(NOT stem MATCHES "^[ -~]*$")
            string(SHA1 hash "${stem}")
            string(SUBSTRING "${hash}" 0 8 hash)
            list(APPEND words ${hash})
        endif()
        list(JOIN words _ name)
        message(STATUS "animc: ${stem} becomes ${name}.h; NAME chooses another name")
    endif()
    set(${result} "${name}" PARENT_SCOPE)
endfunction()

# One run of animc, which makes folder/name.h and folder/name.c from `files`.
function(_animc_add_rule target name folder files options)
    string(SHA1 key "${folder}/${name}")
    string(SUBSTRING "${key}" 0 8 key)
    set(step "${target}_animc_${key}")
    if(TARGET ${step})
        message(FATAL_ERROR "animc_add_assets: two assets of ${target} would both be written to "
            "${name}.c. Give one of them another NAME.")
    endif()
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.stamp")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.d")
    set(sources "${folder}/${name}.c" "${folder}/${name}.h")
    set(outputs ${sources})
    if("--harness" IN_LIST options)
        list(APPEND outputs "${folder}/${name}_harness.c")
    endif()
    set(command animc::animc build ${files} -o "${folder}" --name "${name}" ${options})

    # animc leaves an unchanged output untouched, so the rule's own output is a stamp.
    set(byproducts BYPRODUCTS ${outputs})
    set(forget_old_inputs "")
    if(CMAKE_GENERATOR MATCHES "Makefiles")
        # Make has no rule for a byproduct. These run only when one has been deleted.
        set(byproducts "")
        foreach(output IN LISTS outputs)
            add_custom_command(OUTPUT "${output}" COMMAND ${command} COMMENT ""
                WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
        endforeach()
        # CMake adds each depfile to the earlier ones. An input that is gone would stay listed,
        # and run the rule at every build.
        set(forget_old_inputs COMMAND "${CMAKE_COMMAND}" -E rm -f
            "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.dir/compiler_depend.internal")
    endif()
    add_custom_command(OUTPUT "${stamp}" ${byproducts}
        COMMAND ${command} --stamp "${stamp}" --depfile "${depfile}"
        ${forget_old_inputs}
        DEPENDS ${files} animc::animc "$<TARGET_FILE:animc::animc>"
        DEPFILE "${depfile}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Compiling asset ${name}"
        VERBATIM)
    add_custom_target(${step} DEPENDS "${stamp}")
    add_dependencies(${target} ${step})
    set_source_files_properties(${outputs} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    target_sources(${target} PRIVATE ${sources})
endfunction()

function(animc_add_assets target)
    set(flag_keywords POSES MODELS HARNESS)
    set(text_keywords NAME DISPATCH FILL FRAME_LIMIT MODE ENCODING OBJECTS AXES INDEX_BITS)
    set(path_keywords CLIPS EVENTS BONES CONDITIONS)
    cmake_parse_arguments(PARSE_ARGV 1 arg "${flag_keywords}"
        "${text_keywords};${path_keywords};OUTPUT_DIRECTORY"
        "FILES;INCLUDE_DIRECTORIES;OPTIONS")
    if(target STREQUAL "TARGET" AND arg_UNPARSED_ARGUMENTS)
        list(POP_FRONT arg_UNPARSED_ARGUMENTS target)
    endif()
    if(NOT TARGET "${target}")
        message(FATAL_ERROR "animc_add_assets: there is no target called \"${target}\"")
    elseif(DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "animc_add_assets: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    elseif(NOT arg_FILES)
        message(FATAL_ERROR "animc_add_assets: FILES names no asset")
    endif()
    list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES INCLUDE_DIRECTORIES OPTIONS)
    if(arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "animc_add_assets: no value after ${arg_KEYWORDS_MISSING_VALUES}")
    endif()

    _animc_translate_options()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_assets")
    if(DEFINED arg_OUTPUT_DIRECTORY)
        cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
            NORMALIZE OUTPUT_VARIABLE folder)
    endif()
    set(files "")
    foreach(file IN LISTS arg_FILES)
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        list(APPEND files "${file}")
    endforeach()

    if(DEFINED arg_NAME)
        _animc_add_rule(${target} "${arg_NAME}" "${folder}" "${files}" "${options}")
    else()
        foreach(file IN LISTS files)
            _animc_name_from_file("${file}" name)
            _animc_add_rule(${target} "${name}" "${folder}" "${file}" "${options}")
        endforeach()
    endif()

    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # Properties, because target_link_libraries() would fix which of its forms the caller may use.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES animc::runtime)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES animc::runtime)
endfunction()

cmake_policy(POP)
