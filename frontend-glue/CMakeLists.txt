# Without SPVB_GLUE this is a private part of the command line, in which absent.c stands in for all
# that needs glslang or SPIRV-Tools.
add_library(spvb_glue STATIC compile.c glue.c native.c source_files.c traits.c)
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
    glslang.c
    glslang_includes.c
    glslang_messages.c
    libraries.c
    mend.c
    optimize.c
    validate.c)

# The glue loads these libraries when a call needs them, so it takes their headers and their paths,
# and does not link them: an empty program that links libglslang takes 4 ms to start.
function(spvb_glue_loads macro target)
    target_compile_definitions(spvb_glue PRIVATE "${macro}=\"$<TARGET_FILE:${target}>\"")
    target_include_directories(spvb_glue SYSTEM PRIVATE
        $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

spvb_glue_loads(SPVB_GLSLANG_PATH glslang::glslang)
spvb_glue_loads(SPVB_GLSLANG_LIMITS_PATH glslang::glslang-default-resource-limits)
spvb_glue_loads(SPVB_OPTIMIZER_PATH SPIRV-Tools-opt)

# If glslang and the optimizer share a SPIRV-Tools, loading its twin as well would waste time.
spvb_are_shared(is_shared SPIRV-Tools)
if(is_shared)
    spvb_glue_loads(SPVB_TOOLS_PATH SPIRV-Tools)
else()
    spvb_glue_loads(SPVB_TOOLS_PATH SPIRV-Tools-shared)
endif()
