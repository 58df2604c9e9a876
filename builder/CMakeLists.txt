# The core library: the containers, the builder, the analyses, postprocess and the optimizer.

get_target_property(spirv_includes SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
list(GET spirv_includes 0 spirv_include)
set(grammar_folder "${spirv_include}/spirv/unified1")
set(generated_folder "${PROJECT_BINARY_DIR}/generated")
set(generated_files
    "${generated_folder}/include/spvb/ops.h"
    "${generated_folder}/builder/grammar_kinds.h"
    "${generated_folder}/builder/grammar_tables.inc"
    "${generated_folder}/analysis/effects.inc"
    "${generated_folder}/support/extension_names.inc")
file(GLOB generator_files generate/*.py)
add_custom_command(
    OUTPUT ${generated_files}
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/generate/generate.py"
            "${grammar_folder}" "${generated_folder}"
    DEPENDS ${generator_files} "${grammar_folder}/spirv.core.grammar.json"
    COMMENT "Generating tables and emitters from the SPIR-V grammar"
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     "${PROJECT_SOURCE_DIR}/support/*.c"
     "${PROJECT_SOURCE_DIR}/builder/*.c"
     "${PROJECT_SOURCE_DIR}/analysis/*.c"
     "${PROJECT_SOURCE_DIR}/postprocess/*.c"
     "${PROJECT_SOURCE_DIR}/optimize/*.c")
list(FILTER sources EXCLUDE REGEX "/exported_emitters\\.c$")
add_library(spvb STATIC ${sources} ${generated_files})
add_library(spvb::spvb ALIAS spvb)
spvb_configure_target(spvb)
target_include_directories(spvb
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
           "$<BUILD_INTERFACE:${generated_folder}/include>"
           "$<BUILD_INTERFACE:${generated_folder}>")
target_link_libraries(spvb PUBLIC $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers>)
