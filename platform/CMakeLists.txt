# Every call to the operating system. The headers are portable, and the sources here are POSIX.
add_library(spvb_platform STATIC files.c library.c path.c process.c worker.c)
spvb_configure_target(spvb_platform)
target_compile_definitions(spvb_platform PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(spvb_platform PUBLIC spvb PRIVATE ${CMAKE_DL_LIBS})
