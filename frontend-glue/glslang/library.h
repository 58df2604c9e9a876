/* The functions that the glue takes from glslang, as X-macro lists. They make a struct of function
 * pointers here, and the tables that fill it in library.c. */
#ifndef SPVB_GLUE_GLSLANG_LIBRARY_H
#define SPVB_GLUE_GLSLANG_LIBRARY_H

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdbool.h>

#ifndef __GNUC__
#error "The glue needs __typeof__, as GCC and Clang have it. Configure with -DSPVB_GLUE=OFF."
#endif

#define SPVB_GLSLANG_FUNCTIONS(X)                                                                  \
    X(get_version)                                                                                 \
    X(initialize_process)                                                                          \
    X(finalize_process)                                                                            \
    X(shader_create)                                                                               \
    X(shader_delete)                                                                               \
    X(shader_set_preamble)                                                                         \
    X(shader_set_entry_point)                                                                      \
    X(shader_set_source_entry_point)                                                               \
    X(shader_set_options)                                                                          \
    X(shader_set_preprocessed_code)                                                                \
    X(shader_preprocess)                                                                           \
    X(shader_get_preprocessed_code)                                                                \
    X(shader_parse)                                                                                \
    X(shader_get_info_log)                                                                         \
    X(program_create)                                                                              \
    X(program_delete)                                                                              \
    X(program_add_shader)                                                                          \
    X(program_link)                                                                                \
    X(program_map_io)                                                                              \
    X(program_get_info_log)                                                                        \
    X(program_set_source_file)                                                                     \
    X(program_add_source_text)                                                                     \
    X(program_SPIRV_generate_with_options)                                                         \
    X(program_SPIRV_get_messages)                                                                  \
    X(program_SPIRV_get_ptr)                                                                       \
    X(program_SPIRV_get_size)

#define SPVB_GLSLANG_LIMITS_FUNCTIONS(X) X(default_resource)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name takes none. */
#define SPVB_GLSLANG_POINTER(name) __typeof__(glslang_##name) *name;

typedef struct spvb_glslang_library {
    SPVB_GLSLANG_FUNCTIONS(SPVB_GLSLANG_POINTER)
    SPVB_GLSLANG_LIMITS_FUNCTIONS(SPVB_GLSLANG_POINTER)
    bool loaded;
} spvb_glslang_library;

#endif
