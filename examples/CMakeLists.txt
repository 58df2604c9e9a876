# Each C file here, and each folder of C files, is a program that sees only the public headers.
# They build as part of spvb, or alone against an installed spvb.

cmake_minimum_required(VERSION 3.21)
project(spvb_examples LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
    find_package(spvb REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c */*.c)

add_custom_target(spvb_examples)
foreach(source IN LISTS sources)
    string(REGEX REPLACE "[./].*" "" name "${source}")
    if(NOT TARGET example_${name})
        add_executable(example_${name})
        set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
        if(NOT PROJECT_IS_TOP_LEVEL)
            spvb_set_language(example_${name})
        endif()
        target_link_libraries(example_${name} PRIVATE spvb::spvb)
        add_dependencies(spvb_examples example_${name})
    endif()
    target_sources(example_${name} PRIVATE "${source}")
endforeach()
