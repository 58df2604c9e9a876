# The headers, each library as static and as shared, and the files that tell build systems of them.

set(public_includes "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(SPVB_BUNDLE)
    list(APPEND public_includes "$<INSTALL_INTERFACE:${spvb_spirv_folder}>")
endif()

file(GLOB headers CONFIGURE_DEPENDS include/spvb/*.h)
if(NOT SPVB_GLUE)
    list(FILTER headers EXCLUDE REGEX "/(compile|glue)\\.h$")
endif()
install(FILES ${headers} "${PROJECT_BINARY_DIR}/generated/include/spvb/ops.h"
        DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/spvb")

# Makes a library of the objects of other targets, so that no source is compiled twice.
function(spvb_relink target type file_name export_name)
    add_library(${target} ${type})
    foreach(part IN LISTS ARGN)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
        add_dependencies(${target} ${part})
    endforeach()
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${file_name}
        EXPORT_NAME ${export_name}
        LINKER_LANGUAGE C
        ARCHIVE_OUTPUT_DIRECTORY "${spvb_stage}"
        LIBRARY_OUTPUT_DIRECTORY "${spvb_stage}")
endfunction()

# Static libraries. Their internal names are hidden, so what links them does not export those.

target_include_directories(spvb INTERFACE ${public_includes})
set_target_properties(spvb_hlsl PROPERTIES EXPORT_NAME hlsl)
install(TARGETS spvb spvb_hlsl EXPORT spvbStatic)

if(SPVB_GLUE)
    # $<TARGET_OBJECTS:spvb_glue> leaves out the object that has the paths, so it is named too.
    set(glue_parts spvb_glue spvb_platform spvb_dependency_paths)
    if(spvb_bundles_tools)
        set(glue_parts spvb_glue spvb_platform spvb_bundled_paths)
    endif()
    spvb_relink(spvb_installed_glue STATIC spvb_glue glue ${glue_parts})
    target_link_libraries(spvb_installed_glue PUBLIC spvb_hlsl PRIVATE ${CMAKE_DL_LIBS} pthread)
    install(TARGETS spvb_installed_glue EXPORT spvbStatic)
endif()
install(EXPORT spvbStatic NAMESPACE spvb:: DESTINATION "${spvb_config_folder}")

# Shared libraries. Each takes a private copy of the internals that it uses from the static ones,
# which have no state, and calls the others only through the public API.

function(spvb_install_shared target file_name export_name)
    spvb_relink(${target} SHARED ${file_name} ${export_name} ${ARGN})
    set_target_properties(${target} PROPERTIES
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}
        BUILD_WITH_INSTALL_RPATH ON)
    if(SPVB_BUNDLE)
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN")
    endif()
    target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
    install(TARGETS ${target} EXPORT spvbShared)
endfunction()

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    spvb_install_shared(spvb_shared spvb spvb spvb)
    target_include_directories(spvb_shared INTERFACE ${public_includes})
    target_sources(spvb_shared PRIVATE builder/exported_emitters.c)
    target_include_directories(spvb_shared PRIVATE $<TARGET_PROPERTY:spvb,INCLUDE_DIRECTORIES>)
    spvb_configure_target(spvb_shared)
    target_compile_options(spvb_shared PRIVATE -Wno-missing-prototypes -Os)

    spvb_install_shared(spvb_shared_hlsl spvb_hlsl hlsl spvb_hlsl)
    target_link_libraries(spvb_shared_hlsl PUBLIC spvb_shared PRIVATE spvb)

    if(SPVB_GLUE)
        spvb_install_shared(spvb_shared_glue spvb_glue glue ${glue_parts})
        target_link_libraries(spvb_shared_glue
            PUBLIC spvb_shared spvb_shared_hlsl
            PRIVATE spvb_hlsl ${CMAKE_DL_LIBS} pthread)
    endif()
    if(spvb_bundles_tools)
        set_property(TARGET spvb_shared_glue APPEND PROPERTY INSTALL_RPATH "$ORIGIN/spvb")
    endif()
    install(EXPORT spvbShared NAMESPACE spvb:: DESTINATION "${spvb_config_folder}")
endif()

# find_package

configure_file(cmake/spvbConfig.cmake.in "${spvb_stage}/spvbConfig.cmake" @ONLY)
write_basic_package_version_file("${spvb_stage}/spvbConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(FILES "${spvb_stage}/spvbConfig.cmake" "${spvb_stage}/spvbConfigVersion.cmake"
              cmake/spvbShaders.cmake
        DESTINATION "${spvb_config_folder}")

# pkg-config

function(spvb_install_pkg_config name description)
    cmake_parse_arguments(PARSE_ARGV 2 pc "" "" "REQUIRES;CFLAGS;LIBS;STATIC_LIBS")
    foreach(field REQUIRES CFLAGS LIBS STATIC_LIBS)
        list(JOIN pc_${field} " " pc_${field})
    endforeach()
    set(folder "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    spvb_path_between(to_includes "${folder}" "${CMAKE_INSTALL_INCLUDEDIR}")
    configure_file(cmake/spvb.pc.in "${spvb_stage}/${name}.pc" @ONLY)
    install(FILES "${spvb_stage}/${name}.pc" DESTINATION "${folder}")
endfunction()

set(core_fields CFLAGS [[-I${includedir}]] LIBS [[-L${libdir}]] -lspvb)
if(NOT SPVB_BUNDLE)
    list(APPEND core_fields REQUIRES SPIRV-Headers)
elseif(TARGET spvb_shared)
    list(APPEND core_fields [[-Wl,-rpath,${libdir}]])
endif()
if(SPVB_BUNDLE)
    list(APPEND core_fields CFLAGS [[-I${includedir}/spvb/khronos]])
endif()
spvb_install_pkg_config(spvb "A SPIR-V builder" ${core_fields})
spvb_install_pkg_config(spvb-hlsl "An HLSL compiler for SPIR-V" REQUIRES spvb LIBS [[-L${libdir}]] -lspvb_hlsl)

if(SPVB_GLUE)
    list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE static_libs)
    if(spvb_bundles_tools)
        # Not beside -pthread, or pkgconf joins the two and no longer escapes a space.
        list(PREPEND static_libs [[-Wl,-rpath,${libdir}/spvb]])
    endif()
    spvb_install_pkg_config(spvb-glue "spvb's glue to glslang and SPIRV-Tools"
                            REQUIRES spvb-hlsl LIBS [[-L${libdir}]] -lspvb_glue STATIC_LIBS ${static_libs} -pthread)
endif()
