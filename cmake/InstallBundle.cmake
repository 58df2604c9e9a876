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

# Says which build of each package is bundled, so that its source can be found.
function(spvb_install_notice prefix)
    set(notice "The files in ${spvb_bundle_folder}/bin and lib are from these conda packages.\n"
               "spvb has changed those of glslang and spirv-tools as README.md says.\n\n")
    list(JOIN notice "" notice)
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
if(NOT TARGET spvb_bundle)
    if(SPVB_GLUE)
        message(STATUS "An installation will use glslang and SPIRV-Tools where they are")
    endif()
    return()
endif()
set(spvb_bundles_tools ON)

spvb_path_between(bundle_from_program "${CMAKE_INSTALL_BINDIR}" "${spvb_bundle_folder}")
add_library(spvb_bundled_paths OBJECT platform/dependencies/paths.c)
spvb_configure_target(spvb_bundled_paths)
target_link_libraries(spvb_bundled_paths PRIVATE spvb)
target_compile_definitions(spvb_bundled_paths PRIVATE SPVB_BUNDLE_FROM_PROGRAM="${bundle_from_program}")
spvb_define_bundle_paths(spvb_bundled_paths "")

install(DIRECTORY "${spvb_bundle}/" DESTINATION "${spvb_bundle_folder}" USE_SOURCE_PERMISSIONS)
spvb_install_notice("${spvb_bundle_source}" glslang spirv-tools libstdcxx libgcc)
spvb_install_license(glslang LICENSE.txt)
spvb_install_license(spirv-tools LICENSE)
spvb_install_license(gcc COPYING3 COPYING.RUNTIME)
