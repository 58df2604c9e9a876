# What `cmake --install` and CPack lay out. Every part finds the others by a relative path.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Where the files that exist only to be installed are made.
set(spvb_stage "${PROJECT_BINARY_DIR}/staged")
set(spvb_config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/spvb")
set(spvb_license_folder "${CMAKE_INSTALL_DATADIR}/licenses/spvb")

# The relative path from one folder of the installation to another. Either may be absolute.
function(spvb_path_between result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" NORMALIZE)
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY "${from}")
    string(REGEX REPLACE "/$" "" to "${to}")
    set(${result} "${to}" PARENT_SCOPE)
endfunction()

install(FILES LICENSE DESTINATION "${spvb_license_folder}")
install(FILES README.md CHANGELOG.md LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/spvb")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/spvb")
install(DIRECTORY examples DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/spvb" USE_SOURCE_PERMISSIONS
        PATTERN build EXCLUDE)

include("${CMAKE_CURRENT_LIST_DIR}/InstallBundle.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/InstallProgram.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/InstallLibraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/InstallDxcompiler.cmake")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    endif()
    set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/External/prefix" "^${PROJECT_SOURCE_DIR}/build(-[^/]*)?/")
    include(CPack)
endif()
