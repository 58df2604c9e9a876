# Finds each package of known_good.json, and tells whether it is new enough.

set(spvb_known_good_file "${CMAKE_CURRENT_LIST_DIR}/../known_good.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${spvb_known_good_file}")
file(READ "${spvb_known_good_file}" spvb_known_good)

# The cache entries in which the searches below leave what they found.
set(spvb_search_results
    SPIRV-Headers_DIR SPIRV-Tools_DIR SPIRV-Tools-opt_DIR glslang_DIR
    cmocka_DIR VulkanHeaders_DIR VulkanLoader_DIR SPVB_LAVAPIPE_MANIFEST)

function(spvb_pin result package key)
    string(JSON value GET "${spvb_known_good}" packages ${package} ${key})
    set(${result} "${value}" PARENT_SCOPE)
endfunction()

# The glue loads its libraries at run time, so a static one is of no use.
function(spvb_are_shared result)
    set(${result} OFF PARENT_SCOPE)
    foreach(target IN LISTS ARGN)
        if(NOT TARGET ${target})
            return()
        endif()
        get_target_property(type ${target} TYPE)
        if(NOT type STREQUAL "SHARED_LIBRARY")
            return()
        endif()
    endforeach()
    set(${result} ON PARENT_SCOPE)
endfunction()

# Each spvb_find_<package> gets the pinned `version`, and sets `usable` if it finds one as new.

# The CMake package's version has stood still for years, so a recent name tells its age.
macro(spvb_find_spirv-headers)
    if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
        find_package(SPIRV-Headers CONFIG QUIET)
    endif()
    if(TARGET SPIRV-Headers::SPIRV-Headers)
        get_target_property(folder SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
        string(REGEX REPLACE "^\\$<BUILD_INTERFACE:([^>]*)>.*" "\\1" folder "${folder}")
        spvb_pin(name spirv-headers must_define)
        file(STRINGS "${folder}/spirv/unified1/spirv.h" usable REGEX "${name} =" LIMIT_COUNT 1)
    endif()
endmacro()

# The CMake package has no version, but the library holds the one that it reports.
macro(spvb_find_spirv-tools)
    find_package(SPIRV-Tools-opt CONFIG QUIET)
    spvb_are_shared(shared SPIRV-Tools-shared SPIRV-Tools-opt)
    if(shared)
        get_target_property(library SPIRV-Tools-shared LOCATION)
        file(STRINGS "${library}" banner REGEX "SPIRV-Tools v?20[0-9][0-9]\\." LIMIT_COUNT 1)
        if(banner MATCHES "SPIRV-Tools v?([0-9.]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL version)
            set(usable ON)
        endif()
    endif()
endmacro()

macro(spvb_find_glslang)
    find_package(glslang ${version} CONFIG QUIET)
    spvb_are_shared(usable glslang::glslang)
endmacro()

macro(spvb_find_cmocka)
    find_package(cmocka ${version} CONFIG QUIET)
    set(usable ${cmocka_FOUND})
endmacro()

macro(spvb_find_libvulkan-headers)
    find_package(VulkanHeaders ${version} CONFIG QUIET)
    set(usable ${VulkanHeaders_FOUND})
endmacro()

macro(spvb_find_libvulkan-loader)
    find_package(VulkanLoader ${version} CONFIG QUIET)
    set(usable ${VulkanLoader_FOUND})
endmacro()

# A driver's manifest does not name Mesa's version, only the Vulkan version that came with it.
macro(spvb_find_mesa-lavapipe)
    find_file(SPVB_LAVAPIPE_MANIFEST NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
              PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH ${CMAKE_SYSTEM_PREFIX_PATH}
              PATH_SUFFIXES share/vulkan/icd.d NO_DEFAULT_PATH)
    if(EXISTS "${SPVB_LAVAPIPE_MANIFEST}")
        file(READ "${SPVB_LAVAPIPE_MANIFEST}" manifest)
        string(JSON found GET "${manifest}" ICD api_version)
        spvb_pin(wanted mesa-lavapipe api_version)
        if(found VERSION_GREATER_EQUAL wanted)
            set(usable ON)
        endif()
    endif()
endmacro()

# Imports the targets of `spvb_packages`, and lists in `result` those that are missing or too old.
function(spvb_find_packages result)
    set(lacking "")
    foreach(package IN LISTS spvb_packages)
        spvb_pin(version ${package} version)
        set(usable OFF)
        cmake_language(CALL spvb_find_${package})
        if(NOT usable)
            list(APPEND lacking "${package} ${version}")
        endif()
    endforeach()
    set(${result} "${lacking}" PARENT_SCOPE)
endfunction()
