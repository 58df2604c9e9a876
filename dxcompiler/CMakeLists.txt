# libdxcompiler, which stands in for DXC's library. It has all of spvb that it needs in it.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(spvb_dxcompiler_objects OBJECT ${sources})
spvb_configure_target(spvb_dxcompiler_objects)
target_link_libraries(spvb_dxcompiler_objects PRIVATE spvb)

# `glue` says where the library looks for SPIRV-Tools, which differs for an installation.
function(spvb_link_dxcompiler target glue folder)
    add_library(${target} SHARED $<TARGET_OBJECTS:spvb_dxcompiler_objects>)
    target_link_libraries(${target} PRIVATE ${glue} spvb_platform)
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME dxcompiler
        LINKER_LANGUAGE C
        ARCHIVE_OUTPUT_DIRECTORY "${folder}"
        LIBRARY_OUTPUT_DIRECTORY "${folder}"
        RUNTIME_OUTPUT_DIRECTORY "${folder}")
    if(WIN32)
        set_target_properties(${target} PROPERTIES PREFIX "")
        target_sources(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.def")
    elseif(APPLE)
        # Apple's linker can limit the exports, and zig's cannot.
        include(CheckLinkerFlag)
        check_linker_flag(C LINKER:-exported_symbol,_main SPVB_LINKER_LIMITS_EXPORTS)
        if(SPVB_LINKER_LIMITS_EXPORTS)
            target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_DxcCreateInstance*")
        endif()
    else()
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
    endif()
endfunction()

spvb_link_dxcompiler(spvb_dxcompiler spvb_glue "${PROJECT_BINARY_DIR}/dxcompiler")
