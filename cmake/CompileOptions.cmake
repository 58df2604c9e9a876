# How the project's own code is compiled.

# A compiler's loops are short, so -O3 makes it larger and no faster.
if(PROJECT_IS_TOP_LEVEL)
    string(REPLACE "-O3" "-O2" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
endif()

# Nor do they gain from alignment, vectorization, or basic blocks that are duplicated or moved to a
# cold section. Together those would add 90 KB.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-fno-align-functions -fno-align-jumps -fno-align-labels -fno-align-loops
                        -fno-tree-vectorize -freorder-blocks-algorithm=simple
                        -fno-reorder-blocks-and-partition)
endif()

# Folded constants must have the same bits on every host, so each float operation is rounded to its
# type. Clang would fuse a product with a sum; GCC in ISO mode and Visual Studio 2022 do not. On
# 32-bit x86, GCC and Clang may compute in the x87's wider registers.
if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    add_compile_options($<$<BOOL:${MSVC}>:/clang:>-ffp-contract=off)
endif()
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
    include(CheckSymbolExists)
    check_symbol_exists(__i386__ "" SPVB_TARGETS_I386)
    if(SPVB_TARGETS_I386)
        add_compile_options(-msse2 -mfpmath=sse)
    endif()
endif()

if(SPVB_FUZZ)
    set(SPVB_SANITIZE address,undefined)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(SPVB_SANITIZE MATCHES address)
    add_compile_definitions(SPVB_SANITIZES_ADDRESSES)
endif()

if(SPVB_SANITIZE)
    add_compile_options(-fsanitize=${SPVB_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${SPVB_SANITIZE})
    # GCC's shared runtimes load the system's libstdc++, which may be too old for SPIRV-Tools.
    # The static ones export `operator new`, so that a leak's stack names the library at fault.
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        add_link_options(-static-libasan -static-libubsan -static-libtsan -rdynamic)
    endif()
endif()

# Gives a target the language and the warnings that all of the project's code shares.
function(spvb_set_language target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${SPVB_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
            $<$<BOOL:${SPVB_WERROR}>:-Werror>)
    endif()
endfunction()

# The same for a target that includes internal headers, as in "support/arena.h".
function(spvb_configure_target target)
    spvb_set_language(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")

    # The same objects go into programs and into shared libraries, ours or a user's. Public
    # functions are still inlined, since no other library may interpose them.
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL "EXECUTABLE" AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()
