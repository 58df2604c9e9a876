# The limits of docs/limits.md, under caps on memory, processor time and stack.

find_package(Threads REQUIRED)

add_executable(limits_on_small_stack on_small_stack.c)
spvb_configure_target(limits_on_small_stack)
target_link_libraries(limits_on_small_stack PRIVATE spvb::hlsl Threads::Threads)
set(stack_kib 512)
if(SPVB_SANITIZE)
    set(stack_kib 4096) # A sanitizer pads every frame.
endif()
target_compile_definitions(limits_on_small_stack PRIVATE _XOPEN_SOURCE=700 STACK_KIB=${stack_kib})

# The program, with a cap that the environment sets.
get_target_property(libraries spvb_cli LINK_LIBRARIES)
list(FILTER libraries EXCLUDE REGEX "^::@")
add_executable(limits_small_cap small_cap.c
    "$<FILTER:$<TARGET_OBJECTS:spvb_cli>,EXCLUDE,/cap\\.c\\.o$>")
add_dependencies(limits_small_cap spvb_cli)
spvb_configure_target(limits_small_cap)
target_link_libraries(limits_small_cap PRIVATE ${libraries})

function(spvb_add_limits_test name tests program)
    spvb_add_test(limits ${name} Python3::Interpreter -B -m unittest ${tests})
    set(environment
        "PROGRAM=$<TARGET_FILE:${program}>"
        "SMALL_CAP_PROGRAM=$<TARGET_FILE:limits_small_cap>"
        "SANITIZERS=${SPVB_SANITIZE}")
    set_tests_properties(limits_${name} PROPERTIES
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        ENVIRONMENT "${environment}")
endfunction()

spvb_add_limits_test(depth depth_test limits_on_small_stack)
spvb_add_limits_test(graphs graphs_test spvb_cli)
spvb_add_limits_test(orphans orphans_test spvb_cli)
spvb_add_limits_test(quick "limits_test.Quick;cap_test.Quick" spvb_cli)
spvb_add_limits_test(costly
    "limits_test.Costly;cap_test.Memory;cap_test.RealCap;optimizer_test" spvb_cli)
set_property(TEST limits_costly APPEND PROPERTY LABELS slow)
