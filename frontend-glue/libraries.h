/* The functions that the glue takes from each library, as X-macro lists. Each makes a struct of
 * function pointers here, and the table that fills it in libraries.c. */
#ifndef SPVB_GLUE_LIBRARIES_H
#define SPVB_GLUE_LIBRARIES_H

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>

#define SPVB_GLSLANG_FUNCTIONS(X)                                                                  \
    X(glslang_, get_version)                                                                       \
    X(glslang_, initialize_process)                                                                \
    X(glslang_, finalize_process)                                                                  \
    X(glslang_, shader_create)                                                                     \
    X(glslang_, shader_delete)                                                                     \
    X(glslang_, shader_set_preamble)                                                               \
    X(glslang_, shader_set_entry_point)                                                            \
    X(glslang_, shader_set_source_entry_point)                                                     \
    X(glslang_, shader_set_options)                                                                \
    X(glslang_, shader_set_preprocessed_code)                                                      \
    X(glslang_, shader_preprocess)                                                                 \
    X(glslang_, shader_get_preprocessed_code)                                                      \
    X(glslang_, shader_parse)                                                                      \
    X(glslang_, shader_get_info_log)                                                               \
    X(glslang_, program_create)                                                                    \
    X(glslang_, program_delete)                                                                    \
    X(glslang_, program_add_shader)                                                                \
    X(glslang_, program_link)                                                                      \
    X(glslang_, program_map_io)                                                                    \
    X(glslang_, program_get_info_log)                                                              \
    X(glslang_, program_set_source_file)                                                           \
    X(glslang_, program_add_source_text)                                                           \
    X(glslang_, program_SPIRV_generate_with_options)                                               \
    X(glslang_, program_SPIRV_get_messages)                                                        \
    X(glslang_, program_SPIRV_get_ptr)                                                             \
    X(glslang_, program_SPIRV_get_size)

#define SPVB_GLSLANG_LIMITS_FUNCTIONS(X) X(glslang_, default_resource)

#define SPVB_TOOLS_FUNCTIONS(X)                                                                    \
    X(spv, SoftwareVersionString)                                                                  \
    X(spv, ParseTargetEnv)                                                                         \
    X(spv, ContextCreate)                                                                          \
    X(spv, ContextDestroy)                                                                         \
    X(spv, TextToBinaryWithOptions)                                                                \
    X(spv, BinaryToText)                                                                           \
    X(spv, BinaryDestroy)                                                                          \
    X(spv, TextDestroy)                                                                            \
    X(spv, DiagnosticDestroy)                                                                      \
    X(spv, ValidatorOptionsCreate)                                                                 \
    X(spv, ValidatorOptionsDestroy)                                                                \
    X(spv, ValidatorOptionsSetRelaxBlockLayout)                                                    \
    X(spv, ValidatorOptionsSetScalarBlockLayout)                                                   \
    X(spv, ValidatorOptionsSetWorkgroupScalarBlockLayout)                                          \
    X(spv, ValidatorOptionsSetUniformBufferStandardLayout)                                         \
    X(spv, ValidatorOptionsSetAllowOffsetTextureOperand)                                           \
    X(spv, ValidatorOptionsSetBeforeHlslLegalization)                                              \
    X(spv, ValidateWithOptions)                                                                    \
    X(spv, OptimizerOptionsCreate)                                                                 \
    X(spv, OptimizerOptionsDestroy)                                                                \
    X(spv, OptimizerOptionsSetPreserveBindings)                                                    \
    X(spv, OptimizerOptionsSetRunValidator)

#define SPVB_OPTIMIZER_FUNCTIONS(X)                                                                \
    X(spvOptimizer, Create)                                                                        \
    X(spvOptimizer, Destroy)                                                                       \
    X(spvOptimizer, SetMessageConsumer)                                                            \
    X(spvOptimizer, RegisterPassFromFlag)                                                          \
    X(spvOptimizer, RegisterPassesFromFlagsWhilePreservingTheInterface)                            \
    X(spvOptimizer, Run)

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name takes none. */
#define SPVB_FUNCTION_POINTER(prefix, name) __typeof__(prefix##name) *name;

typedef struct spvb_glslang_library {
    SPVB_GLSLANG_FUNCTIONS(SPVB_FUNCTION_POINTER)
    SPVB_GLSLANG_LIMITS_FUNCTIONS(SPVB_FUNCTION_POINTER)
    bool loaded;
} spvb_glslang_library;

typedef struct spvb_tools_library {
    SPVB_TOOLS_FUNCTIONS(SPVB_FUNCTION_POINTER)
    bool loaded;
} spvb_tools_library;

typedef struct spvb_optimizer_library {
    SPVB_OPTIMIZER_FUNCTIONS(SPVB_FUNCTION_POINTER)
    bool loaded;
} spvb_optimizer_library;

#endif
