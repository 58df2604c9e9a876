# Other projects' files that an installation carries, and their licences. Sets spvb_bundles_tools
# if glslang and SPIRV-Tools are among them.

set(spvb_bundle_folder "${CMAKE_INSTALL_LIBDIR}/spvb")
set(spvb_spirv_folder "${CMAKE_INSTALL_INCLUDEDIR}/spvb/khronos")
set(spvb_bundles_tools OFF)

# A program that mingw-w64 makes has parts of its runtime in it, and some ask for their notice.
if(MINGW)
    find_file(SPVB_MINGW_LICENSE copyright PATHS /usr/share/doc/mingw-w64-common NO_DEFAULT_PATH
              DOC "The notices of mingw-w64's runtime, to be installed with the program")
    if(SPVB_MINGW_LICENSE)
        install(FILES "${SPVB_MINGW_LICENSE}" DESTINATION "${spvb_license_folder}/mingw-w64")
    else()
        message(WARNING "An installation will lack the notices of mingw-w64's runtime. "
                        "Name their file in SPVB_MINGW_LICENSE.")
    endif()
endif()

if(NOT SPVB_BUNDLE)
    return()
endif()

# install(FILES) stops at a text that is missing.
function(spvb_install_license project)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/External/licenses/${project}/")
    install(FILES ${ARGN} DESTINATION "${spvb_license_folder}/${project}")
endfunction()

# Copies a file into the bundle, under the name by which it is loaded and without its symbols.
function(spvb_bundle file folder)
    cmake_path(GET file FILENAME name)
    set(copy "${spvb_stage}/bundle/${name}")
    add_custom_command(
        OUTPUT "${copy}"
        COMMAND "${CMAKE_STRIP}" --strip-unneeded -o "${copy}" "${file}"
        DEPENDS "${file}"
        COMMENT "Bundling ${name}"
        VERBATIM)
    target_sources(spvb_bundle PRIVATE "${copy}")
    install(PROGRAMS "${copy}" DESTINATION "${spvb_bundle_folder}/${folder}")
endfunction()

# Bundles an imported library, and gives its path in the bundle to platform/dependencies/paths.c as `macro`.
function(spvb_bundle_library macro target)
    get_target_property(file ${target} LOCATION)
    get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
    list(GET configurations 0 configuration)
    get_target_property(soname ${target} IMPORTED_SONAME_${configuration})
    cmake_path(REPLACE_FILENAME file "${soname}")
    spvb_bundle("${file}" lib)
    target_compile_definitions(spvb_bundled_paths PRIVATE ${macro}="lib/${soname}")
endfunction()

# Says which build of each package is bundled, so that its source can be found.
function(spvb_install_notice prefix)
    set(notice "The programs and libraries in ${spvb_bundle_folder} are from these conda packages.\n\n")
    foreach(package IN LISTS ARGN)
        file(GLOB record "${prefix}/conda-meta/${package}-[0-9]*.json")
        if(NOT record)
            message(FATAL_ERROR "${prefix} has no record of ${package}, so spvb cannot tell what it "
                                "would bundle. -DSPVB_BUNDLE=OFF bundles nothing.")
        endif()
        file(READ "${record}" record)
        foreach(key version build license)
            string(JSON ${key} GET "${record}" ${key})
        endforeach()
        string(APPEND notice "${package} ${version} (build ${build}): ${license}\n")
    endforeach()
    file(CONFIGURE OUTPUT "${spvb_stage}/NOTICE" CONTENT "@notice@" @ONLY)
    install(FILES "${spvb_stage}/NOTICE" "${PROJECT_SOURCE_DIR}/External/licenses/README.md"
            DESTINATION "${spvb_license_folder}")
endfunction()

get_target_property(folders SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
list(GET folders 0 folder)
install(FILES "${folder}/spirv/unified1/spirv.h" "${folder}/spirv/unified1/GLSL.std.450.h"
        DESTINATION "${spvb_spirv_folder}/spirv/unified1")
spvb_install_license(spirv-headers LICENSE)
if(NOT SPVB_GLUE)
    return()
endif()

# conda's files can be moved: each looks in ../lib before it looks at LD_LIBRARY_PATH.
get_target_property(glslang glslang::glslang-standalone LOCATION)
get_filename_component(prefix "${glslang}/../.." ABSOLUTE)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT EXISTS "${prefix}/conda-meta")
    message(STATUS "An installation will use glslang and SPIRV-Tools where they are, in ${prefix}")
    return()
endif()
set(spvb_bundles_tools ON)

spvb_path_between(bundle_from_program "${CMAKE_INSTALL_BINDIR}" "${spvb_bundle_folder}")
add_library(spvb_bundled_paths OBJECT platform/dependencies/paths.c)
spvb_configure_target(spvb_bundled_paths)
target_link_libraries(spvb_bundled_paths PRIVATE spvb)
target_compile_definitions(spvb_bundled_paths PRIVATE
    SPVB_BUNDLE_FROM_PROGRAM="${bundle_from_program}"
    SPVB_GLSLANG_PROGRAM_PATH="bin/glslang")

file(MAKE_DIRECTORY "${spvb_stage}/bundle")
add_custom_target(spvb_bundle ALL)
spvb_bundle("${glslang}" bin)
spvb_bundle_library(SPVB_GLSLANG_PATH glslang::glslang)
spvb_bundle_library(SPVB_GLSLANG_LIMITS_PATH glslang::glslang-default-resource-limits)
spvb_bundle_library(SPVB_TOOLS_PATH SPIRV-Tools)
spvb_bundle_library(SPVB_OPTIMIZER_PATH SPIRV-Tools-opt)
spvb_bundle("${prefix}/lib/libstdc++.so.6" lib)
spvb_bundle("${prefix}/lib/libgcc_s.so.1" lib)

spvb_install_notice("${prefix}" glslang spirv-tools libstdcxx libgcc)
spvb_install_license(glslang LICENSE.txt)
spvb_install_license(spirv-tools LICENSE)
spvb_install_license(gcc COPYING3 COPYING.RUNTIME)
