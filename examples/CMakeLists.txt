# Each C file here, and each folder of C files, is a program that sees only the public headers.

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c */*.c)

add_custom_target(spvb_examples)
foreach(source IN LISTS sources)
    string(REGEX REPLACE "[./].*" "" name "${source}")
    if(NOT TARGET example_${name})
        add_executable(example_${name})
        set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
        spvb_set_language(example_${name})
        target_link_libraries(example_${name} PRIVATE spvb::spvb)
        add_dependencies(spvb_examples example_${name})
    endif()
    target_sources(example_${name} PRIVATE "${source}")
endforeach()
