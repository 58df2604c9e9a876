# The programs that bench/run times. It builds the peers itself, since they are C++.

add_executable(bench_builder builder/driver.c builder/with_spvb.c)
spvb_set_language(bench_builder)
target_link_libraries(bench_builder PRIVATE spvb::spvb)

add_executable(bench_passes passes/driver.c)
spvb_set_language(bench_passes)
target_link_libraries(bench_passes PRIVATE spvb::spvb)

get_target_property(spirv_tools SPIRV-Tools-shared LOCATION)
cmake_path(GET spirv_tools PARENT_PATH library_folder)
find_program(SPVB_VALIDATOR spirv-val HINTS "${library_folder}/../bin")
find_program(SPVB_GLSLANG glslang HINTS "${library_folder}/../bin")
