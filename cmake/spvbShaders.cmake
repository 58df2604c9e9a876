# spvb_add_shaders() and spvb_add_golden_tests(). docs/cmake.md is their reference.

# The functions keep these policies, whatever the caller's are.
cmake_policy(VERSION 3.21)

# The program to run: SPVB_PROGRAM, which a cross-build sets to one for the host, or spvb's own.
# These functions are global, but an imported target is seen only below its find_package.
function(_spvb_program result)
    get_property(installed GLOBAL PROPERTY _spvb_installed_program)
    if(SPVB_PROGRAM)
        set(${result} "${SPVB_PROGRAM}" PARENT_SCOPE)
    elseif(installed AND NOT TARGET spvb::cli)
        set(${result} "${installed}" PARENT_SCOPE)
    else()
        set(${result} spvb::cli PARENT_SCOPE)
    endif()
endfunction()

# A list may be empty, as a variable that expands to nothing leaves it. A single value may not.
function(_spvb_check_arguments caller)
    # A misspelt keyword ends up in the list before it.
    set(keywords ${arg_SOURCES} ${arg_INCLUDE_DIRECTORIES})
    list(FILTER keywords INCLUDE REGEX "^[A-Z_]+$")
    foreach(word IN LISTS keywords)
        if(NOT EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${word}")
            list(APPEND arg_UNPARSED_ARGUMENTS ${word})
        endif()
    endforeach()
    if(DEFINED arg_UNPARSED_ARGUMENTS)
        list(JOIN arg_UNPARSED_ARGUMENTS " " unknown)
        message(FATAL_ERROR "${caller}: unknown arguments: ${unknown}")
    endif()
    foreach(keyword IN LISTS ARGN)
        if(keyword IN_LIST arg_KEYWORDS_MISSING_VALUES)
            message(FATAL_ERROR "${caller}: ${keyword} needs a value")
        endif()
    endforeach()
endfunction()

# Turns "A=0,1;B=x,y" into every combination: "/A=0/B=x;/A=0/B=y;...". With no axis that is "/".
function(_spvb_combine result)
    set(combinations "/")
    foreach(axis IN LISTS ARGN)
        if(NOT axis MATCHES "^([A-Za-z_][A-Za-z0-9_]*)=([-+.A-Za-z0-9_]+(,[-+.A-Za-z0-9_]+)*)$")
            message(FATAL_ERROR
                "spvb_add_shaders: '${axis}' in PERMUTATIONS is not of the form NAME=VALUE,VALUE")
        endif()
        set(macro ${CMAKE_MATCH_1})
        string(REPLACE "," ";" values "${CMAKE_MATCH_2}")
        set(longer "")
        foreach(combination IN LISTS combinations)
            list(TRANSFORM values PREPEND "${combination}/${macro}=" OUTPUT_VARIABLE more)
            list(APPEND longer ${more})
        endforeach()
        set(combinations "${longer}")
    endforeach()
    set(${result} "${combinations}" PARENT_SCOPE)
endfunction()

# A source's path from the base folder, or from the build folder if it is generated there.
function(_spvb_name_of result source)
    set(base "${arg_BASE_DIRECTORY}")
    cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR "${source}" NORMALIZE is_generated)
    cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR "${base}" NORMALIZE base_is_generated)
    if(is_generated AND NOT base_is_generated)
        set(base "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
    string(REPLACE "../" "__/" name "${name}")
    set(${result} "${name}" PARENT_SCOPE)
endfunction()

# Puts `flag` before each value, once generator expressions have become no value or several. The
# values wait in a property, where a comma or a ">" is plain text.
function(_spvb_flag_each result target flag)
    string(MD5 key "${ARGN}")
    set_property(TARGET ${target} PROPERTY _spvb_${key} ${ARGN})
    set(values "$<GENEX_EVAL:$<TARGET_PROPERTY:${target},_spvb_${key}>>")
    set(${result} "$<$<NOT:$<STREQUAL:$<JOIN:${values},>,>>:${flag}$<JOIN:${values},;${flag}>>"
        PARENT_SCOPE)
endfunction()

# Notes that `source` makes a file or a C variable, unless something else makes it already.
function(_spvb_reserve what source)
    get_property(maker GLOBAL PROPERTY "spvb makes ${what}")
    if(maker)
        message(FATAL_ERROR "spvb_add_shaders: ${what} would be made twice, of ${maker} and of "
                            "${source}. Give one of them a SUFFIX.")
    endif()
    set_property(GLOBAL PROPERTY "spvb makes ${what}" "${source}")
endfunction()

# Adds a line to the list by which spvb_add_golden_tests finds the target's modules. Their paths
# start at the first call's output folder, so that the goldens' names are the same in any build.
function(_spvb_list_module target source module)
    get_target_property(folder ${target} _spvb_output_folder)
    cmake_path(RELATIVE_PATH module BASE_DIRECTORY "${folder}")
    foreach(path source module)
        string(REGEX REPLACE "([\"\\])" "\\\\\\1" ${path} "${${path}}")
    endforeach()
    set_property(TARGET ${target} APPEND_STRING PROPERTY _spvb_list "\"${source}\" -o \"./${module}\"\n")
endfunction()

# Adds the rule for one module. The macros of its permutation follow `name`.
function(_spvb_add_module target source name)
    set(module "${arg_OUTPUT_DIRECTORY}/${name}.spv")
    _spvb_reserve("${module}" "${source}")
    set(outputs "${module}")
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE options)

    if(arg_EMBED)
        string(MAKE_C_IDENTIFIER "${name}" variable)
        _spvb_reserve("${variable} in ${target}" "${source}")
        list(APPEND outputs "${arg_OUTPUT_DIRECTORY}/${name}.h")
        list(APPEND options -Fh "${arg_OUTPUT_DIRECTORY}/${name}.h" -Vn ${variable})
    endif()

    # Not beside the module, so that the output folder can be shipped as it is.
    string(MD5 hash "${module}")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/spvb/${hash}.d")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/spvb")

    # Ninja makes the folders of outputs by itself.
    set(make_folder "")
    if(NOT CMAKE_GENERATOR MATCHES "Ninja")
        cmake_path(GET module PARENT_PATH folder)
        set(make_folder COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}")
    endif()

    _spvb_program(program)
    add_custom_command(
        OUTPUT ${outputs}
        ${make_folder}
        COMMAND "${program}" compile "${source}" "${shared_options}" ${options}
                -o "${module}" --depfile "${depfile}"
        DEPENDS "${source}" "${program}" ${arg_DEPENDS}
        DEPFILE "${depfile}"
        COMMENT "Compiling shader ${name}"
        COMMAND_EXPAND_LISTS
        VERBATIM)
    target_sources(${target} PRIVATE ${outputs})
    set_property(TARGET ${target} APPEND PROPERTY SPVB_MODULES "${module}")
    _spvb_list_module(${target} "${source}" "${module}")
endfunction()

# The first call for a name makes its target. Rules count only in the folder of their target.
function(_spvb_need_shader_target target)
    if(NOT TARGET ${target})
        add_library(${target} INTERFACE)
        return()
    endif()
    get_target_property(modules ${target} SPVB_MODULES)
    get_target_property(folder ${target} BINARY_DIR)
    if(NOT modules OR NOT folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
        message(FATAL_ERROR "spvb_add_shaders: there is a target ${target} already, which this "
                            "function did not make in this folder. Choose a new name, and link it.")
    endif()
endfunction()

function(spvb_add_shaders target)
    set(values SUFFIX BASE_DIRECTORY OUTPUT_DIRECTORY)
    set(lists SOURCES OPTIONS DEFINITIONS INCLUDE_DIRECTORIES PERMUTATIONS DEPENDS)
    cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED" "${values}" "${lists}")
    _spvb_check_arguments(spvb_add_shaders ${values})
    if(NOT DEFINED arg_SOURCES)
        message(FATAL_ERROR "spvb_add_shaders: ${target} has no SOURCES")
    endif()
    _spvb_need_shader_target(${target})

    if(NOT DEFINED arg_BASE_DIRECTORY)
        set(arg_BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    if(NOT DEFINED arg_OUTPUT_DIRECTORY)
        set(arg_OUTPUT_DIRECTORY ${target}.out)
    endif()
    cmake_path(ABSOLUTE_PATH arg_BASE_DIRECTORY NORMALIZE)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    get_target_property(modules ${target} SPVB_MODULES)
    if(NOT modules)
        set_target_properties(${target} PROPERTIES _spvb_output_folder "${arg_OUTPUT_DIRECTORY}")
    endif()
    if(arg_EMBED)
        target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${arg_OUTPUT_DIRECTORY}>")
    endif()

    set(folders "")
    foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
        if(NOT folder MATCHES "^\\$<")
            cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        endif()
        list(APPEND folders "${folder}")
    endforeach()
    _spvb_flag_each(includes ${target} -I ${folders})
    _spvb_flag_each(definitions ${target} -D ${arg_DEFINITIONS})

    # The maps make a module the same wherever the project is checked out.
    set(shared_options "-ffile-prefix-map=${CMAKE_SOURCE_DIR}/="
                       "-ffile-prefix-map=${CMAKE_BINARY_DIR}/="
                       ${arg_OPTIONS} ${includes} ${definitions})

    _spvb_combine(combinations ${arg_PERMUTATIONS})
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        _spvb_name_of(stem "${source}")
        foreach(combination IN LISTS combinations)
            string(REGEX MATCHALL "[^/]+" macros "${combination}")
            string(REPLACE "=" "_" labels "${macros}")
            string(JOIN "." name "${stem}" ${arg_SUFFIX} ${labels})
            _spvb_add_module(${target} "${source}" "${name}" ${macros})
        endforeach()
    endforeach()
endfunction()

# Sets `arguments` and `folder` for a run on the modules of a target, as the build left them.
function(_spvb_guard_target name target)
    if(TARGET ${target})
        get_target_property(folder ${target} _spvb_output_folder)
    endif()
    if(NOT TARGET ${target} OR NOT folder)
        message(FATAL_ERROR "spvb_add_golden_tests: spvb_add_shaders has made no target ${target}")
    endif()
    if(NOT DEFINED arg_RESULTS)
        message(FATAL_ERROR "spvb_add_golden_tests: ${name} has a TARGET, so it needs RESULTS")
    endif()
    set(list "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/spvb/${name}.list")
    file(GENERATE OUTPUT "${list}" CONTENT "$<TARGET_PROPERTY:${target},_spvb_list>")
    file(MAKE_DIRECTORY "${folder}")
    set(arguments --list "${list}" --binaries PARENT_SCOPE)
    set(folder "${folder}" PARENT_SCOPE)
endfunction()

function(spvb_add_golden_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIRECTORY;TARGET;RESULTS" "OPTIONS")
    _spvb_check_arguments(spvb_add_golden_tests DIRECTORY TARGET RESULTS)
    if(DEFINED arg_TARGET AND NOT DEFINED arg_DIRECTORY)
        _spvb_guard_target(${name} ${arg_TARGET})
    elseif(DEFINED arg_DIRECTORY AND NOT DEFINED arg_TARGET)
        cmake_path(ABSOLUTE_PATH arg_DIRECTORY NORMALIZE)
        set(arguments "${arg_DIRECTORY}")
        set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    else()
        message(FATAL_ERROR "spvb_add_golden_tests: ${name} needs a TARGET or else a DIRECTORY")
    endif()
    if(DEFINED arg_RESULTS)
        cmake_path(ABSOLUTE_PATH arg_RESULTS NORMALIZE)
        list(APPEND arguments --results "${arg_RESULTS}")
    endif()
    _spvb_program(program)
    set(arguments golden ${arguments} ${arg_OPTIONS})

    add_test(NAME ${name} COMMAND "${program}" "${arguments}"
             WORKING_DIRECTORY "${folder}" COMMAND_EXPAND_LISTS)
    set_tests_properties(${name} PROPERTIES LABELS golden)
    add_custom_target(${name}_update
        COMMAND "${program}" "${arguments}" --update
        WORKING_DIRECTORY "${folder}"
        USES_TERMINAL
        COMMAND_EXPAND_LISTS
        VERBATIM)
    if(DEFINED arg_TARGET)
        add_dependencies(${name}_update ${arg_TARGET})
    endif()

    # CTest builds nothing, and spvb may be a subfolder that is left out of the default build.
    if(TARGET spvb_cli AND NOT SPVB_PROGRAM)
        add_custom_target(${name}_program ALL)
        add_dependencies(${name}_program spvb_cli)
    endif()
endfunction()
