# A program fuzz_NAME for each NAME_target.c. With SPVB_FUZZ it is a fuzzer. Either way its test
# replays its seeds and the inputs that once broke it.

function(spvb_add_fuzz_target name)
    cmake_parse_arguments(PARSE_ARGV 1 fuzz "" MUTATOR "SOURCES;LIBRARIES")
    set(target fuzz_${name})
    add_executable(${target} ${name}_target.c target.c ${fuzz_SOURCES})
    spvb_configure_target(${target})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/Test")
    target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
    target_link_libraries(${target} PRIVATE ${fuzz_LIBRARIES})
    if(SPVB_FUZZ)
        target_sources(${target} PRIVATE ${fuzz_MUTATOR})
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(${target} PRIVATE replay.c)
        target_link_libraries(${target} PRIVATE spvb_platform)
    endif()
    spvb_add_test(fuzz ${name} Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py"
                  ${name} --build "${PROJECT_BINARY_DIR}")
endfunction()

spvb_add_fuzz_target(preprocessor SOURCES shader.c MUTATOR text_mutator.c LIBRARIES spvb::hlsl)
spvb_add_fuzz_target(hlsl SOURCES shader.c MUTATOR text_mutator.c LIBRARIES spvb::hlsl)
spvb_add_fuzz_target(binary MUTATOR binary_mutator.c LIBRARIES spvb::glue)

set(cli "${PROJECT_SOURCE_DIR}/cli")
spvb_add_fuzz_target(response_files SOURCES "${cli}/options/response_text.c"
    LIBRARIES spvb::spvb)
spvb_add_fuzz_target(golden_directives LIBRARIES spvb_platform SOURCES
    "${cli}/command.c" "${cli}/golden/directives.c" "${cli}/golden/pattern.c"
    "${cli}/golden/text.c" "${cli}/options/response_text.c")
