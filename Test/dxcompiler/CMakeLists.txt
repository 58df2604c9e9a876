# A client of libdxcompiler, and a stand-in for the real DXC. They need nothing but libc, so that a
# build for Windows can make them too.

find_package(Threads REQUIRED)

add_executable(dxcompiler_client client.c client_blobs.c client_compiles.c client_includes.c)
spvb_set_language(dxcompiler_client)
target_link_libraries(dxcompiler_client PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

add_library(dxcompiler_other MODULE other_dxc.c)
spvb_set_language(dxcompiler_other)
add_dependencies(dxcompiler_client dxcompiler_other spvb_dxcompiler)

if(spvb_tests)
    spvb_add_test(dxcompiler threads dxcompiler_client $<TARGET_FILE:spvb_dxcompiler> threads)
    spvb_add_test(dxcompiler library Python3::Interpreter -B -m unittest library_test)
    set_tests_properties(dxcompiler_library PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ENVIRONMENT "SPVB=$<TARGET_FILE:spvb_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/Test/cli")
endif()
