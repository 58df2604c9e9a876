# Every call to the operating system. The headers and the sources beside them are portable, and each
# system has a folder for the rest. windows/ leaves out what only glslang's users and the cap call.
if(WIN32)
    file(GLOB sources CONFIGURE_DEPENDS *.c windows/*.c)
    set(definitions _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
else()
    file(GLOB sources CONFIGURE_DEPENDS *.c posix/*.c)
    # The BSDs and macOS show all that they have by default, and hide parts of POSIX if it is named.
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        set(definitions _XOPEN_SOURCE=700)
    endif()
    find_package(Threads REQUIRED)
    set(libraries ${CMAKE_DL_LIBS} Threads::Threads)
endif()
add_library(spvb_platform STATIC ${sources})
spvb_configure_target(spvb_platform)
target_compile_definitions(spvb_platform PRIVATE ${definitions})
target_link_libraries(spvb_platform PUBLIC spvb PRIVATE ${libraries})

# A program starts at the wmain of windows/start.c.
if(WIN32)
    set(entry $<IF:$<BOOL:${MSVC}>,/ENTRY:wmainCRTStartup,-municode>)
    target_link_options(spvb_platform INTERFACE
        $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${entry}>)
endif()

# Apart, so that the glue does not link it.
add_library(spvb_device STATIC)
spvb_configure_target(spvb_device)
target_compile_definitions(spvb_device PRIVATE ${definitions})
target_link_libraries(spvb_device PRIVATE spvb_platform)
if(TARGET Vulkan::Headers)
    target_sources(spvb_device PRIVATE vulkan/device.c vulkan/dispatch.c)
    target_link_libraries(spvb_device PRIVATE Vulkan::Headers)
else()
    target_sources(spvb_device PRIVATE vulkan/absent.c)
endif()

# The paths are in an object library, so that an installation can link in its own.
add_library(spvb_dependency_paths OBJECT dependencies/$<IF:$<BOOL:${SPVB_GLUE}>,paths,nearby>.c)
spvb_configure_target(spvb_dependency_paths)
target_link_libraries(spvb_dependency_paths PRIVATE spvb)

if(TARGET spvb_bundle)
    spvb_define_bundle_paths(spvb_dependency_paths "${spvb_bundle}/")
elseif(SPVB_GLUE)
    # libSPIRV-Tools-shared is a second copy of libSPIRV-Tools. If the latter is a shared library,
    # glslang and the optimizer load it anyway, so use it and save the time of loading both.
    set(tools SPIRV-Tools-shared)
    spvb_are_shared(is_shared SPIRV-Tools)
    if(is_shared)
        set(tools SPIRV-Tools)
    endif()
    target_compile_definitions(spvb_dependency_paths PRIVATE
        SPVB_GLSLANG_PATH="$<TARGET_SONAME_FILE:glslang::glslang>"
        SPVB_GLSLANG_LIMITS_PATH="$<TARGET_SONAME_FILE:glslang::glslang-default-resource-limits>"
        SPVB_GLSLANG_PROGRAM_PATH="$<TARGET_FILE:glslang::glslang-standalone>"
        SPVB_TOOLS_PATH="$<TARGET_SONAME_FILE:${tools}>"
        SPVB_OPTIMIZER_PATH="$<TARGET_SONAME_FILE:SPIRV-Tools-opt>"
        SPVB_TOOLS_PREFIX="spv")
endif()
