# The programs that bench/run times. It builds the peer of the builder itself, since that is C++.

function(spvb_benchmark_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LINK")
    add_executable(${name} measure.c ${program_SOURCES})
    spvb_set_language(${name})
    target_link_libraries(${name} PRIVATE ${program_LINK})
endfunction()

spvb_benchmark_program(bench_builder SOURCES builder/driver.c builder/with_spvb.c LINK spvb::spvb)
spvb_benchmark_program(bench_passes SOURCES passes/driver.c LINK spvb::spvb)
spvb_benchmark_program(bench_library SOURCES library/driver.c library/with_spvb.c LINK spvb::hlsl)
spvb_benchmark_program(bench_library_peer SOURCES library/driver.c library/with_glslang.c
                       LINK glslang::glslang glslang::glslang-default-resource-limits)

get_target_property(spirv_tools SPIRV-Tools-shared LOCATION)
cmake_path(GET spirv_tools PARENT_PATH library_folder)
find_program(SPVB_VALIDATOR spirv-val HINTS "${library_folder}/../bin")
find_program(SPVB_SPIRV_OPT spirv-opt HINTS "${library_folder}/../bin")
find_program(SPVB_GLSLANG glslang HINTS "${library_folder}/../bin")
