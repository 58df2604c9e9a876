# Without SPVB_GLUE this is a private part of the command line, in which absent.c stands in for all
# that needs glslang or SPIRV-Tools.
add_library(spvb_glue STATIC
    blame.c frontends.c glslang/job.c glue.c inputs.c messages.c optimizer/foreign.c
    optimizer/traits.c pipeline.c prefix_map.c result.c source_files.c)
spvb_configure_target(spvb_glue)
target_link_libraries(spvb_glue PUBLIC spvb spvb_hlsl PRIVATE spvb_platform SPIRV-Headers::SPIRV-Headers)
target_compile_definitions(spvb_glue PRIVATE SPVB_GLUE=$<BOOL:${SPVB_GLUE}>)
if(NOT SPVB_GLUE)
    target_sources(spvb_glue PRIVATE absent.c)
    return()
endif()

add_library(spvb::glue ALIAS spvb_glue)
target_sources(spvb_glue PRIVATE
    assembly.c
    assembly_names.c
    glslang/compile.c
    glslang/includes.c
    glslang/log.c
    glslang/narrow_constructors.c
    libraries.c
    optimizer/spirv_opt.c
    single_steps.c
    validate.c)

# The glue loads these libraries when a call needs them, so it takes their headers and their paths,
# and does not link them: an empty program that links libglslang takes 4 ms to start.
target_include_directories(spvb_glue SYSTEM PRIVATE
    $<TARGET_PROPERTY:glslang::glslang,INTERFACE_INCLUDE_DIRECTORIES>
    $<TARGET_PROPERTY:SPIRV-Tools-shared,INTERFACE_INCLUDE_DIRECTORIES>)

target_sources(spvb_glue PRIVATE $<TARGET_OBJECTS:spvb_dependency_paths>)
