# libdxcompiler goes into spvb's own folder, where it does not hide DXC's.

set(library spvb_dxcompiler)
if(spvb_bundles_tools)
    set(library spvb_installed_dxcompiler)
    spvb_link_dxcompiler(${library} spvb_installed_glue "${spvb_stage}")
endif()
install(TARGETS ${library}
        ARCHIVE DESTINATION "${spvb_bundle_folder}"
        LIBRARY DESTINATION "${spvb_bundle_folder}"
        RUNTIME DESTINATION "${spvb_bundle_folder}")
