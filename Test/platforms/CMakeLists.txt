# Other builds of this checkout, each compared with the one at hand. They are kept for the next run.

add_executable(platforms_tutorial tutorial.c)
spvb_set_language(platforms_tutorial)
target_include_directories(platforms_tutorial PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/..")
target_link_libraries(platforms_tutorial PRIVATE spvb::spvb)

set(other_compiler clang)
if(CMAKE_C_COMPILER_ID MATCHES Clang)
    set(other_compiler gcc)
endif()
list(JOIN CMAKE_PREFIX_PATH ":" prefix_path)

foreach(name arm64 compilers no_glue wine zig)
    spvb_add_test(platforms ${name} Python3::Interpreter -B ${name}_test.py)
    set(environment
        "SPVB=$<TARGET_FILE:spvb_cli>"
        "SPVB_OTHER_BUILD=${CMAKE_CURRENT_BINARY_DIR}/${name}"
        "SPVB_HEADERS_PACKAGE=${SPIRV-Headers_DIR}"
        "SPVB_EXTERNAL_PREFIX=${SPVB_EXTERNAL_PREFIX}"
        "SPVB_PREFIX_PATH=${prefix_path}"
        "SPVB_OTHER_COMPILER=${other_compiler}"
        "SPVB_TOOLS_LIBRARY=$<TARGET_FILE:SPIRV-Tools-shared>"
        "CMAKE=${CMAKE_COMMAND}"
        "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
        "PYTHONPATH=${PROJECT_SOURCE_DIR}/Test/cli:${PROJECT_SOURCE_DIR}/Test/dxcompiler")
    set_tests_properties(platforms_${name} PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ENVIRONMENT "${environment}"
        LABELS "platforms;slow"
        SKIP_RETURN_CODE 77
        TIMEOUT 3600)
endforeach()
