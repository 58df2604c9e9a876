/* The part of SPIRV-Tools' C interface that spvb calls. It is declared here, under SPIRV-Tools' own
 * names, since a build without the glue has no header of it and may still find it at run time. */
#ifndef SPVB_GLUE_TOOLS_LIBRARY_H
#define SPVB_GLUE_TOOLS_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming) */

enum {
    SPV_SUCCESS = 0,
    SPV_ENV_UNIVERSAL_1_0 = 0,
    SPV_ENV_UNIVERSAL_1_6 = 24,
    SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS = 1 << 1,
    SPV_BINARY_TO_TEXT_OPTION_INDENT = 1 << 3,
    SPV_BINARY_TO_TEXT_OPTION_NO_HEADER = 1 << 5,
    SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES = 1 << 6,
};

typedef int spv_result_t;
typedef int spv_target_env;
typedef int spv_message_level_t;

typedef struct spv_context_t *spv_context;
typedef struct spv_validator_options_t *spv_validator_options;
typedef struct spv_optimizer_options_t *spv_optimizer_options;
typedef struct spv_optimizer_t spv_optimizer_t;

typedef struct spv_const_binary_t {
    const uint32_t *code;
    size_t wordCount;
} spv_const_binary_t;

typedef struct spv_binary_t {
    uint32_t *code;
    size_t wordCount;
} * spv_binary;

typedef struct spv_text_t {
    const char *str;
    size_t length;
} * spv_text;

typedef struct spv_position_t {
    size_t line;
    size_t column;
    size_t index;
} spv_position_t;

typedef struct spv_diagnostic_t {
    spv_position_t position;
    char *error;
    bool isTextSource;
} * spv_diagnostic;

typedef void spv_message_consumer(spv_message_level_t level, const char *source,
                                  const spv_position_t *position, const char *message);

/* X(result, name, parameters), where the library has "spv" in front of the name. Each list makes a
 * struct of function pointers here, and the table that fills it in libraries.c. */
/* clang-format off */
#define SPVB_TOOLS_FUNCTIONS(X)                                                                    \
    X(const char *, SoftwareVersionString, (void))                                                 \
    X(bool, ParseTargetEnv, (const char *, spv_target_env *))                                      \
    X(spv_context, ContextCreate, (spv_target_env))                                                \
    X(void, ContextDestroy, (spv_context))                                                         \
    X(spv_result_t, TextToBinaryWithOptions,                                                       \
      (spv_context, const char *, size_t, uint32_t, spv_binary *, spv_diagnostic *))               \
    X(spv_result_t, BinaryToText,                                                                  \
      (spv_context, const uint32_t *, size_t, uint32_t, spv_text *, spv_diagnostic *))             \
    X(void, BinaryDestroy, (spv_binary))                                                           \
    X(void, TextDestroy, (spv_text))                                                               \
    X(void, DiagnosticDestroy, (spv_diagnostic))                                                   \
    X(spv_validator_options, ValidatorOptionsCreate, (void))                                       \
    X(void, ValidatorOptionsDestroy, (spv_validator_options))                                      \
    X(void, ValidatorOptionsSetRelaxBlockLayout, (spv_validator_options, bool))                    \
    X(void, ValidatorOptionsSetScalarBlockLayout, (spv_validator_options, bool))                   \
    X(void, ValidatorOptionsSetWorkgroupScalarBlockLayout, (spv_validator_options, bool))          \
    X(void, ValidatorOptionsSetUniformBufferStandardLayout, (spv_validator_options, bool))         \
    X(void, ValidatorOptionsSetAllowOffsetTextureOperand, (spv_validator_options, bool))           \
    X(void, ValidatorOptionsSetBeforeHlslLegalization, (spv_validator_options, bool))              \
    X(spv_result_t, ValidateWithOptions,                                                           \
      (spv_context, spv_validator_options, spv_const_binary_t *, spv_diagnostic *))

/* These are in the optimizer's library or one that it loads, and have "spvOptimizer" in front. */
#define SPVB_OPTIMIZER_FUNCTIONS(X)                                                                \
    X(spv_optimizer_options, OptionsCreate, (void))                                                \
    X(void, OptionsDestroy, (spv_optimizer_options))                                               \
    X(void, OptionsSetPreserveBindings, (spv_optimizer_options, bool))                             \
    X(void, OptionsSetRunValidator, (spv_optimizer_options, bool))                                 \
    X(spv_optimizer_t *, Create, (spv_target_env))                                                 \
    X(void, Destroy, (spv_optimizer_t *))                                                          \
    X(void, SetMessageConsumer, (spv_optimizer_t *, spv_message_consumer *))                       \
    X(bool, RegisterPassFromFlag, (spv_optimizer_t *, const char *))                               \
    X(bool, RegisterPassesFromFlagsWhilePreservingTheInterface,                                    \
      (spv_optimizer_t *, const char **, size_t))                                                  \
    X(spv_result_t, Run,                                                                           \
      (spv_optimizer_t *, const uint32_t *, size_t, spv_binary *, spv_optimizer_options))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator takes none. */
#define SPVB_TOOLS_POINTER(result, name, parameters) result(*name) parameters;

typedef struct spvb_tools_library {
    SPVB_TOOLS_FUNCTIONS(SPVB_TOOLS_POINTER)
    bool loaded;
} spvb_tools_library;

typedef struct spvb_optimizer_library {
    SPVB_OPTIMIZER_FUNCTIONS(SPVB_TOOLS_POINTER)
    bool loaded;
} spvb_optimizer_library;

/* NOLINTEND(readability-identifier-naming) */

#endif
