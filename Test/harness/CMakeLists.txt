# What every test program links. Paths are compiled in, so a program also runs without CTest.

find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(spvb_harness STATIC ${sources})
spvb_configure_target(spvb_harness)
target_include_directories(spvb_harness PUBLIC
    "${PROJECT_SOURCE_DIR}/Test"
    $<TARGET_PROPERTY:spvb,INCLUDE_DIRECTORIES>)
target_compile_definitions(spvb_harness
    PUBLIC
        _XOPEN_SOURCE=700
        SPVB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        SPVB_BINARY_DIR="${PROJECT_BINARY_DIR}"
    PRIVATE
        SPVB_LAVAPIPE_MANIFEST="${SPVB_LAVAPIPE_MANIFEST}")
target_link_libraries(spvb_harness
    PUBLIC
        spvb::glue cmocka::cmocka Vulkan::Headers Threads::Threads m
    PRIVATE
        spvb_device Vulkan::Loader SPIRV-Tools-shared)
