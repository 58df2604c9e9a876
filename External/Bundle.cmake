# The bundle: private copies of glslang and SPIRV-Tools, which the build tree uses and an
# installation carries. Makes the target spvb_bundle and the folder ${spvb_bundle}, where it can.

if(NOT SPVB_GLUE OR NOT SPVB_BUNDLE OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# conda's files can be moved: each looks in ../lib before it looks at LD_LIBRARY_PATH.
get_target_property(spvb_glslang_program glslang::glslang-standalone LOCATION)
get_filename_component(spvb_bundle_source "${spvb_glslang_program}/../.." ABSOLUTE)
if(NOT EXISTS "${spvb_bundle_source}/conda-meta")
    return()
endif()

set(spvb_bundle "${PROJECT_BINARY_DIR}/bundle")
file(MAKE_DIRECTORY "${spvb_bundle}/bin" "${spvb_bundle}/lib")
add_custom_target(spvb_bundle ALL)

# Copies a file without its symbols. With PRIVATE, make_private.py then changes the copy.
function(spvb_add_to_bundle from to)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make_private.py")
    if(ARGN STREQUAL "PRIVATE")
        set(change COMMAND Python3::Interpreter -B "${script}" "${spvb_bundle}/${to}")
    endif()
    add_custom_command(
        OUTPUT "${spvb_bundle}/${to}"
        COMMAND "${CMAKE_STRIP}" --strip-unneeded -o "${spvb_bundle}/${to}" "${spvb_bundle_source}/${from}"
        ${change}
        DEPENDS "${spvb_bundle_source}/${from}" "${script}"
        COMMENT "Bundling ${to}"
        VERBATIM)
    target_sources(spvb_bundle PRIVATE "${spvb_bundle}/${to}")
endfunction()

spvb_add_to_bundle(bin/glslang bin/glslang PRIVATE)
spvb_add_to_bundle(lib/libglslang.so lib/libspvb-glsl.so PRIVATE)
spvb_add_to_bundle(lib/libglslang-default-resource-limits.so lib/libspvb-limits.so PRIVATE)
spvb_add_to_bundle(lib/libSPIRV-Tools.so lib/libspvb-tools.so PRIVATE)
spvb_add_to_bundle(lib/libSPIRV-Tools-opt.so lib/libspvb-tools-opt.so PRIVATE)
# A process can have only one C++ runtime, so these two keep their names.
spvb_add_to_bundle(lib/libstdc++.so.6 lib/libstdc++.so.6)
spvb_add_to_bundle(lib/libgcc_s.so.1 lib/libgcc_s.so.1)

# Tells platform/dependencies/paths.c what is in the bundle. `start` goes in front of each path.
function(spvb_define_bundle_paths target start)
    target_compile_definitions(${target} PRIVATE
        SPVB_GLSLANG_PROGRAM_PATH="${start}bin/glslang"
        SPVB_GLSLANG_PATH="${start}lib/libspvb-glsl.so"
        SPVB_GLSLANG_LIMITS_PATH="${start}lib/libspvb-limits.so"
        SPVB_TOOLS_PATH="${start}lib/libspvb-tools.so"
        SPVB_OPTIMIZER_PATH="${start}lib/libspvb-tools-opt.so"
        SPVB_TOOLS_PREFIX="tOv")
endfunction()
