# The HLSL frontend, and the flags. It links only the core library, and so only libc.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c "${PROJECT_SOURCE_DIR}/flags/*.c")
add_library(spvb_hlsl STATIC ${sources})
add_library(spvb::hlsl ALIAS spvb_hlsl)
spvb_configure_target(spvb_hlsl)
target_link_libraries(spvb_hlsl PUBLIC spvb)
