# Checks on the build and the libraries as a user receives them.

function(spvb_add_library_test name)
    spvb_add_test(library ${name} Python3::Interpreter -B -m unittest ${name}_test)
    set_tests_properties(library_${name} PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ENVIRONMENT "CC=${CMAKE_C_COMPILER};${ARGN}")
endfunction()

spvb_add_library_test(dependencies "CMAKE=${CMAKE_COMMAND}")
spvb_add_library_test(headers
    "SPVB_INCLUDE_PATH=$<JOIN:$<TARGET_PROPERTY:spvb,INTERFACE_INCLUDE_DIRECTORIES>,:>")

# A sanitizer's runtime wants to be loaded before any other library.
if(TARGET spvb_bundle AND NOT SPVB_SANITIZE)
    spvb_add_library_test(bundle
        "SPVB=$<TARGET_FILE:spvb_cli>" "ORIGINALS=${spvb_bundle_source}/lib"
        "PYTHONPATH=${PROJECT_SOURCE_DIR}/Test/cli")
endif()

# A sanitizer adds writable data and imports of its own.
if(NOT SPVB_SANITIZE)
    set(archives "$<TARGET_FILE:spvb>")
    if(TARGET spvb_hlsl)
        string(APPEND archives ":$<TARGET_FILE:spvb_hlsl>")
    endif()
    spvb_add_library_test(archives "SPVB_ARCHIVES=${archives}")
endif()

if(TARGET spvb_shared)
    math(EXPR version "(${PROJECT_VERSION_MAJOR} * 100 + ${PROJECT_VERSION_MINOR}) * 100 + ${PROJECT_VERSION_PATCH}")
    spvb_add_test_program(library ctypes ctypes_test.c)
    add_dependencies(library_ctypes spvb_shared)
    target_compile_definitions(library_ctypes PRIVATE
        PYTHON="${Python3_EXECUTABLE}"
        SHARED_LIBRARY="$<TARGET_FILE:spvb_shared>"
        PROJECT_VERSION=${version})
endif()
