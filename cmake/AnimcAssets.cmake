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
    # clang-cl also calls itself Clang, but takes MSVC's flags.
    if(NOT MSVC)
        target_compile_options(animc_runtime PRIVATE
            "$<$<C_COMPILER_ID:GNU,Clang>:-ffunction-sections;-fdata-sections>")
    endif()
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

# Turns the keywords that animc_add_assets() parsed into `options`, and lists in `side_files` the
# inputs besides the assets that the build may have to make first.
macro(_animc_translate_options)
    set(options "")
    set(side_files "")
    foreach(dependency IN LISTS arg_DEPENDS)
        if(NOT TARGET "${dependency}")
            cmake_path(ABSOLUTE_PATH dependency NORMALIZE)
        endif()
        list(APPEND side_files "${dependency}")
    endforeach()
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
                list(APPEND side_files "${arg_${keyword}}")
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
function(_animc_add_step step name folder files options side_files outputs)
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.stamp")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.d")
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
        COMMAND ${command} --stamp "${stamp}" --depfile "${depfile}" --no-empty-rules
        ${forget_old_inputs}
        DEPENDS ${files} ${side_files} animc::animc "$<TARGET_FILE:animc::animc>"
        DEPFILE "${depfile}"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Compiling asset ${name}"
        VERBATIM)
    add_custom_target(${step} DEPENDS "${stamp}")
endfunction()

# Gives `target` one asset. Targets that ask for the very same outputs share the step that makes them.
function(_animc_add_rule target name folder files options side_files)
    set(sources "${folder}/${name}.c" "${folder}/${name}.h")
    set(outputs ${sources})
    if("--harness" IN_LIST options)
        list(APPEND outputs "${folder}/${name}_harness.c")
    endif()
    string(SHA1 key "${folder}/${name}")
    string(SUBSTRING "${key}" 0 8 key)
    get_property(step GLOBAL PROPERTY _animc_step_${key})
    get_property(request GLOBAL PROPERTY _animc_request_${key})
    if(NOT step)
        set(step "${target}_animc_${key}")
        set_property(GLOBAL PROPERTY _animc_step_${key} "${step}")
        set_property(GLOBAL PROPERTY _animc_request_${key} "${files};${options}")
        _animc_add_step(${step} "${name}" "${folder}" "${files}" "${options}" "${side_files}"
            "${outputs}")
    elseif(step STREQUAL "${target}_animc_${key}")
        message(FATAL_ERROR "animc_add_assets: two assets of ${target} would both be written to "
            "${name}.c. Give one of them another NAME.")
    elseif(NOT request STREQUAL "${files};${options}")
        message(FATAL_ERROR "animc_add_assets: another target already writes ${folder}/${name}.c "
            "from other files or options. Give ${target} another OUTPUT_DIRECTORY or NAME.")
    endif()
    add_dependencies(${target} ${step})
    set_source_files_properties(${outputs} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON)
    # Two assets' sources may use the same static names.
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES
        SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${target} PRIVATE ${sources})
endfunction()

function(animc_add_assets target)
    set(flag_keywords POSES MODELS HARNESS DRAW)
    set(text_keywords NAME DISPATCH FILL FRAME_LIMIT MODE ENCODING OBJECTS AXES INDEX_BITS
        TEXTURES CELLS PIVOT RATE TOLERANCE REACH)
    set(path_keywords CLIPS EVENTS BONES CONDITIONS)
    cmake_parse_arguments(PARSE_ARGV 1 arg "${flag_keywords}"
        "${text_keywords};${path_keywords};OUTPUT_DIRECTORY"
        "FILES;INCLUDE_DIRECTORIES;OPTIONS;DEPENDS")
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
    list(REMOVE_ITEM arg_KEYWORDS_MISSING_VALUES INCLUDE_DIRECTORIES OPTIONS DEPENDS)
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
        _animc_add_rule(${target} "${arg_NAME}" "${folder}" "${files}" "${options}" "${side_files}")
    else()
        foreach(file IN LISTS files)
            _animc_name_from_file("${file}" name)
            _animc_add_rule(${target} "${name}" "${folder}" "${file}" "${options}" "${side_files}")
        endforeach()
    endif()

    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    # Properties, because target_link_libraries() would fix which of its forms the caller may use.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES animc::runtime)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES animc::runtime)
endfunction()

cmake_policy(POP)
