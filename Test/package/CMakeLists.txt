# spvb as other projects' builds meet it. The slow tests build a copy of the checkout.

function(spvb_add_package_test name)
    spvb_add_test(package ${name} Python3::Interpreter -B -m unittest ${name}_test)
    get_target_property(glslang glslang::glslang-standalone LOCATION)
    get_target_property(headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
    list(GET headers 0 headers)
    set(environment
        "CC=${CMAKE_C_COMPILER}" "CMAKE=${CMAKE_COMMAND}" "SPVB=$<TARGET_FILE:spvb_cli>"
        "GLSLANG=${glslang}" "SPIRV_HEADERS=${headers}")
    set_tests_properties(package_${name} PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ENVIRONMENT "${environment}"
        LABELS "package;${ARGN}"
        TIMEOUT 3600)
endfunction()

spvb_add_package_test(functions)

if(spvb_bundles_tools)
    spvb_add_package_test(install slow)
    spvb_add_package_test(subproject slow)
else()
    message(STATUS "The tests of installation are left out: they need a build that bundles")
endif()
