# Tests are found by their place and name. Each carries its folder's name as a CTest label.
#
#   unit/NAME_test.c, execution/NAME_test.c   a cmocka program: target unit_NAME, execution_NAME
#   property/NAME_test.c                      the same, of random modules: target property_NAME
#   any other C file in these three folders   code that the folder's programs share
#   cli/*test*.py                             Python unittest, with the program's path in $SPVB
#   shaders and .spvasm anywhere              goldens; run too if they say what to expect

add_subdirectory(harness)

function(spvb_add_test folder name)
    add_test(NAME ${folder}_${name} COMMAND ${ARGN})
    set_tests_properties(${folder}_${name} PROPERTIES LABELS ${folder} TIMEOUT 900)
endfunction()

function(spvb_add_shared_test_code folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER sources EXCLUDE REGEX "_test\\.c$")
    if(sources)
        add_library(spvb_${folder}_shared STATIC ${sources})
        spvb_configure_target(spvb_${folder}_shared)
        target_link_libraries(spvb_${folder}_shared PUBLIC spvb_harness)
    endif()
endfunction()

function(spvb_add_test_program folder name)
    set(target ${folder}_${name})
    add_executable(${target} ${ARGN})
    spvb_configure_target(${target})
    target_link_libraries(${target} PRIVATE
        $<TARGET_NAME_IF_EXISTS:spvb_${folder}_shared> spvb_harness)
    if(folder STREQUAL "execution")
        add_dependencies(${target} spvb_cli spvb_examples)
    endif()
    spvb_add_test(${folder} ${name} ${target})
endfunction()

foreach(folder unit execution property)
    spvb_add_shared_test_code(${folder})
    file(GLOB programs CONFIGURE_DEPENDS ${folder}/*_test.c)
    foreach(source IN LISTS programs)
        string(REGEX REPLACE ".*/(.*)_test\\.c$" "\\1" name "${source}")
        spvb_add_test_program(${folder} ${name} "${source}")
    endforeach()
endforeach()

file(GLOB groups CONFIGURE_DEPENDS execution/intrinsics/*.c)
target_sources(execution_hlsl_intrinsics PRIVATE ${groups})
target_sources(unit_response PRIVATE "${PROJECT_SOURCE_DIR}/cli/options/response_text.c")
set(windows_regex "${PROJECT_SOURCE_DIR}/platform/windows/regex.c")
target_sources(unit_windows_regex PRIVATE "${windows_regex}")
set_property(SOURCE "${windows_regex}" PROPERTY COMPILE_DEFINITIONS spvb_regex_search=windows_regex_search)

# The tutorial's code: all that stands between its fences.
set(tutorial "${PROJECT_SOURCE_DIR}/docs/builder.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${tutorial}")
file(READ "${tutorial}" page)
string(REPLACE "```c\n" "@" page "~${page}@")
string(REPLACE "```\n" "~" page "${page}")
string(REGEX REPLACE "~[^@]*@" "" tutorial_code "${page}")
file(CONFIGURE OUTPUT tutorial.inc CONTENT "@tutorial_code@" @ONLY)
target_include_directories(execution_tutorial PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(dxcompiler)
add_subdirectory(fuzz)
add_subdirectory(library)
add_subdirectory(limits)
add_subdirectory(package)
add_subdirectory(platforms)

add_executable(generator_dispatch generator/dispatch.c)
spvb_configure_target(generator_dispatch)
target_link_libraries(generator_dispatch PRIVATE spvb_harness)
spvb_add_test(generator programs Python3::Interpreter -B
    "${CMAKE_CURRENT_SOURCE_DIR}/generator/run.py" "${PROJECT_BINARY_DIR}" 60)
spvb_add_test(generator differential Python3::Interpreter -B
    "${CMAKE_CURRENT_SOURCE_DIR}/generator/differential.py" "${PROJECT_BINARY_DIR}" 200)

spvb_add_test(golden results spvb_cli golden "${CMAKE_CURRENT_SOURCE_DIR}")

# What `expect:` gives must not depend on the machine's loader, drivers, layers or processor.
set(lavapipe
    "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:Vulkan::Loader>"
    "VK_DRIVER_FILES=${SPVB_LAVAPIPE_MANIFEST}"
    VK_LOADER_LAYERS_DISABLE=~implicit~
    LP_NATIVE_VECTOR_WIDTH=256
    MESA_SHADER_CACHE_DISABLE=true)
set_tests_properties(golden_results PROPERTIES ENVIRONMENT "${lavapipe}")

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py cli/*_test.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM module)
    string(REGEX REPLACE "^test_|_test$" "" name ${module})
    spvb_add_test(cli ${name} Python3::Interpreter -B -m unittest ${module})
    set_tests_properties(cli_${name} PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/cli"
        ENVIRONMENT "SPVB=$<TARGET_FILE:spvb_cli>;GLSLANG=$<TARGET_FILE:glslang::glslang-standalone>")
endforeach()
set_property(TEST cli_golden_behaviour APPEND PROPERTY ENVIRONMENT ${lavapipe})
