# A project that uses an installed spvb. docs/cmake.md walks through it.
cmake_minimum_required(VERSION 3.21)
project(viewer LANGUAGES C)

find_package(spvb 0.2 REQUIRED)

# One file has two entry points, and the second is compiled for four sets of macros.
spvb_add_shaders(shaders
    SOURCES shaders/scene/mesh.hlsl
    SUFFIX vert
    OPTIONS -T vs_6_0 -E transform)
spvb_add_shaders(shaders
    SOURCES shaders/scene/mesh.hlsl
    SUFFIX frag
    OPTIONS -T ps_6_0 -E shade -O
    PERMUTATIONS TEXTURED=0,1 LIGHTS=1,4)

# A suffix tells these files' stages.
spvb_add_shaders(shaders
    SOURCES shaders/scene/sky.frag.hlsl shaders/post/screen.vert shaders/post/tonemap.frag
    INCLUDE_DIRECTORIES shaders/include)

spvb_add_shaders(embedded_shaders SOURCES shaders/post/histogram.comp EMBED)

add_executable(viewer src/main.c)
target_link_libraries(viewer PRIVATE embedded_shaders)

# The goldens are of the very modules that the build makes, with all their permutations.
enable_testing()
spvb_add_golden_tests(goldens TARGET shaders RESULTS goldens)
