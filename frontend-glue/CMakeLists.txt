# Without SPVB_GLUE this is a private part of the command line and of libdxcompiler, in which
# glslang/absent.c stands in for glslang.
file(GLOB sources CONFIGURE_DEPENDS *.c optimizer/*.c)
add_library(spvb_glue STATIC ${sources} glslang/job.c $<TARGET_OBJECTS:spvb_dependency_paths>)
spvb_configure_target(spvb_glue)
target_link_libraries(spvb_glue PUBLIC spvb spvb_hlsl PRIVATE spvb_platform SPIRV-Headers::SPIRV-Headers)
target_compile_definitions(spvb_glue PRIVATE SPVB_GLUE=$<BOOL:${SPVB_GLUE}>)
if(NOT SPVB_GLUE)
    target_sources(spvb_glue PRIVATE glslang/absent.c)
    return()
endif()

add_library(spvb::glue ALIAS spvb_glue)
target_sources(spvb_glue PRIVATE
    glslang/compile.c
    glslang/includes.c
    glslang/library.c
    glslang/log.c
    glslang/narrow_constructors.c)

# The glue loads glslang when a call needs it, so it takes its headers and its path, and does not
# link it: an empty program that links libglslang takes 4 ms to start.
target_include_directories(spvb_glue SYSTEM PRIVATE
    $<TARGET_PROPERTY:glslang::glslang,INTERFACE_INCLUDE_DIRECTORIES>)
if(TARGET spvb_bundle)
    add_dependencies(spvb_glue spvb_bundle)
endif()
