# Every call to the operating system. The headers and the sources beside them are portable, and each
# system has a folder for the rest. windows/ leaves out what only the glue and its commands call.
if(WIN32)
    file(GLOB sources CONFIGURE_DEPENDS *.c windows/*.c)
    set(definitions _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
else()
    file(GLOB sources CONFIGURE_DEPENDS *.c posix/*.c)
    set(definitions _XOPEN_SOURCE=700)
    find_package(Threads REQUIRED)
    set(libraries ${CMAKE_DL_LIBS} Threads::Threads)
endif()
add_library(spvb_platform STATIC ${sources})
spvb_configure_target(spvb_platform)
target_compile_definitions(spvb_platform PRIVATE ${definitions})
target_link_libraries(spvb_platform PUBLIC spvb PRIVATE ${libraries})

# A program starts at the wmain of windows/start.c.
if(WIN32)
    target_link_options(spvb_platform INTERFACE
        $<IF:$<BOOL:${MSVC}>,/ENTRY:wmainCRTStartup,-municode>)
endif()
