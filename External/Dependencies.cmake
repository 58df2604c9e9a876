# Imports the packages that this build needs. Installed ones are taken if all are as new as
# known_good.json asks. Otherwise the pins, which are known to work together, go into a prefix of
# the project's own.

# A checkout's build folders share one prefix. Another project's source tree is not ours to write in.
set(spvb_prefix_parent "${PROJECT_BINARY_DIR}/External")
if(PROJECT_IS_TOP_LEVEL)
    set(spvb_prefix_parent "${CMAKE_CURRENT_LIST_DIR}")
endif()
set(SPVB_EXTERNAL_PREFIX "${spvb_prefix_parent}/prefix"
    CACHE PATH "Where the pinned packages are installed, if the system's will not do")

set(spvb_packages spirv-headers)
if(SPVB_GLUE)
    list(APPEND spvb_packages spirv-tools glslang libvulkan-headers)
endif()
if(spvb_tests)
    list(APPEND spvb_packages cmocka libvulkan-loader mesa-lavapipe)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/FindPackages.cmake")

# A target cannot be imported twice, or taken back. So the first look at the system happens in a
# folder of its own, which takes the targets of packages that are too old with it.
add_subdirectory("${CMAKE_CURRENT_LIST_DIR}" External)

spvb_find_packages(spvb_lacking)
if(spvb_lacking)
    list(JOIN spvb_lacking ", " spvb_lacking)
    message(FATAL_ERROR "${SPVB_EXTERNAL_PREFIX} has no usable ${spvb_lacking}. "
                        "Delete that folder and configure again.")
endif()
