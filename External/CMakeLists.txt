# Installs the pins of known_good.json, unless the packages at hand will do.

# conda-forge's SPIRV-Tools conflicts with every SPIRV-Headers that the channel has, though it needs
# none. So each has a conda environment of its own.
set(headers_environment "${SPVB_EXTERNAL_PREFIX}/headers")
set(tools_environment "${SPVB_EXTERNAL_PREFIX}/tools")

# Lists the pins of the given packages that `environment` does not hold yet, as conda spells them.
function(spvb_absent_pins result environment)
    set(pins "")
    foreach(package IN LISTS ARGN)
        spvb_pin(version ${package} version)
        file(GLOB record "${environment}/conda-meta/${package}-${version}-*.json")
        if(NOT record)
            list(APPEND pins ${package}==${version})
        endif()
    endforeach()
    set(${result} "${pins}" PARENT_SCOPE)
endfunction()

function(spvb_install_pins lacking environment)
    # Two build folders may be configured at once.
    file(LOCK "${SPVB_EXTERNAL_PREFIX}.lock" GUARD FUNCTION)
    spvb_absent_pins(pins "${environment}" ${ARGN})
    if(NOT pins)
        return()
    endif()

    find_program(SPVB_CONDA NAMES micromamba mamba conda)
    if(NOT SPVB_CONDA)
        message(FATAL_ERROR
            "These packages are missing, or older than spvb needs: ${lacking}.\n"
            "Put micromamba, mamba or conda on PATH and configure again: the packages are then "
            "installed into ${SPVB_EXTERNAL_PREFIX}. Or install them yourself, as shared "
            "libraries, and give their prefix in CMAKE_PREFIX_PATH. With -DBUILD_TESTING=OFF only "
            "spirv-headers, spirv-tools, glslang and libvulkan-headers are needed, and with "
            "-DSPVB_GLUE=OFF only spirv-headers.")
    endif()

    set(action create)
    if(EXISTS "${environment}/conda-meta")
        set(action install)
    endif()
    string(JSON channel GET "${spvb_known_good}" channel)
    message(STATUS "Installing the pinned packages into ${environment}")
    execute_process(
        COMMAND "${SPVB_CONDA}" ${action} --yes --quiet --prefix "${environment}"
                --override-channels --channel ${channel} ${pins}
        RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        list(JOIN pins " " pins)
        message(FATAL_ERROR "${SPVB_CONDA} could not install ${pins} from ${channel}.")
    endif()
endfunction()

spvb_find_packages(lacking)
if(lacking)
    list(JOIN lacking ", " lacking)
    message(STATUS "Missing or too old: ${lacking}")
    set(tools ${spvb_packages})
    list(REMOVE_ITEM tools spirv-headers)
    spvb_install_pins("${lacking}" "${headers_environment}" spirv-headers)
    spvb_install_pins("${lacking}" "${tools_environment}" ${tools})
    foreach(entry IN LISTS spvb_search_results)
        unset(${entry} CACHE)
    endforeach()
    set(CMAKE_PREFIX_PATH "${headers_environment}" "${tools_environment}" ${CMAKE_PREFIX_PATH}
        PARENT_SCOPE)
endif()
