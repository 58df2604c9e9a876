# The program, the names of the tools that it stands in for, its manual and shell completion.

set(program spvb_cli)
if(spvb_bundles_tools)
    # The same program, but for where it looks for glslang and SPIRV-Tools.
    set(program spvb_installed_cli)
    get_target_property(libraries spvb_cli LINK_LIBRARIES)
    list(FILTER libraries EXCLUDE REGEX "^::@")
    list(TRANSFORM libraries REPLACE "^spvb_glue$" spvb_installed_glue)
    add_executable(${program} $<TARGET_OBJECTS:spvb_cli>)
    add_dependencies(${program} spvb_cli)
    target_link_libraries(${program} PRIVATE ${libraries})
    set_target_properties(${program} PROPERTIES
        OUTPUT_NAME spvb
        LINKER_LANGUAGE C
        RUNTIME_OUTPUT_DIRECTORY "${spvb_stage}")
endif()
set_target_properties(${program} PROPERTIES EXPORT_NAME cli)
install(TARGETS ${program} EXPORT spvbProgram)
install(EXPORT spvbProgram NAMESPACE spvb:: DESTINATION "${spvb_config_folder}")

# Not in bin, where they would hide the real tools.
if(NOT WIN32)
    set(folder "${CMAKE_INSTALL_LIBEXECDIR}/spvb")
    spvb_path_between(bin "${folder}" "${CMAKE_INSTALL_BINDIR}")
    set(names dxc)
    if(SPVB_GLUE)
        list(APPEND names glslang glslangValidator)
    endif()
    file(MAKE_DIRECTORY "${spvb_stage}/links")
    foreach(name IN LISTS names)
        file(CREATE_LINK "${bin}/spvb" "${spvb_stage}/links/${name}" SYMBOLIC)
        install(FILES "${spvb_stage}/links/${name}" DESTINATION "${folder}")
    endforeach()
endif()

if(WIN32 OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
    message(STATUS "An installation will have no man page or shell completion: "
                   "'spvb --manual' and 'spvb --completion SHELL' print them")
    return()
endif()

# Installs what the program prints for the arguments that follow.
function(spvb_install_printed name folder)
    add_custom_command(
        OUTPUT "${spvb_stage}/printed/${name}"
        COMMAND spvb_cli ${ARGN} > "${spvb_stage}/printed/${name}"
        DEPENDS spvb_cli
        VERBATIM)
    target_sources(spvb_manual PRIVATE "${spvb_stage}/printed/${name}")
    install(FILES "${spvb_stage}/printed/${name}" DESTINATION "${folder}")
endfunction()

file(MAKE_DIRECTORY "${spvb_stage}/printed")
add_custom_target(spvb_manual ALL)
spvb_install_printed(spvb.1 "${CMAKE_INSTALL_MANDIR}/man1" --manual)
spvb_install_printed(spvb "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" --completion bash)
spvb_install_printed(_spvb "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" --completion zsh)
spvb_install_printed(spvb.fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" --completion fish)
