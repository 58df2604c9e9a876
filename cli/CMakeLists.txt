file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
if(SPVB_GLUE)
    list(FILTER sources EXCLUDE REGEX "^glslang/absent\\.c$")
else()
    list(FILTER sources EXCLUDE REGEX "^glslang/")
    list(APPEND sources glslang/absent.c)
endif()
add_executable(spvb_cli ${sources})
spvb_configure_target(spvb_cli)
set_target_properties(spvb_cli PROPERTIES
    OUTPUT_NAME spvb
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(spvb_cli PRIVATE spvb_glue spvb_device spvb_platform SPIRV-Headers::SPIRV-Headers)
target_compile_definitions(spvb_cli PRIVATE SPVB_GLUE=$<BOOL:${SPVB_GLUE}>)
