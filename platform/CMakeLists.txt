# Every call to the operating system. The headers and the sources beside them are portable, and each
# system has a folder for the rest.
if(WIN32)
    file(GLOB sources CONFIGURE_DEPENDS *.c windows/*.c)
    set(definitions _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
else()
    file(GLOB sources CONFIGURE_DEPENDS *.c posix/*.c)
    set(definitions _XOPEN_SOURCE=700)
endif()
add_library(spvb_platform STATIC ${sources})
spvb_configure_target(spvb_platform)
target_compile_definitions(spvb_platform PRIVATE ${definitions})
find_package(Threads REQUIRED)
target_link_libraries(spvb_platform PUBLIC spvb PRIVATE ${CMAKE_DL_LIBS} Threads::Threads)
