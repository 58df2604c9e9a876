/* A whole compile in one call: a request goes in, and a result comes out. Link spvb::glue.
 *
 *     spvb_shader shader = SPVB_SHADER_INIT;
 *     shader.name = "shaders/blur.hlsl";
 *     shader.stage = "cs_6_0";
 *
 *     spvb_request request = SPVB_REQUEST_INIT;
 *     request.shader = &shader;
 *     request.optimization = SPVB_OPTIMIZE_SPEED;
 *
 *     const spvb_compile_result *result = spvb_compile(glue, &request);
 *     fputs(result->messages, stderr);
 *     if (result->status == SPVB_OK) {
 *         use(result->words);
 *     }
 *     spvb_compile_result_destroy(result);
 *
 * This is what `spvb compile` and `spvb postprocess` do for each input. <spvb/glue.h> has the
 * `glue`, which keeps glslang and SPIRV-Tools loaded from one compile to the next. */
#ifndef SPVB_COMPILE_H
#define SPVB_COMPILE_H

#include <spvb/glue.h>

/* What the shader's text is. Of assembly and a binary, only the name and the text count. */
typedef enum spvb_input_kind {
    SPVB_INPUT_SOURCE = 0, /* GLSL or HLSL. */
    SPVB_INPUT_ASSEMBLY,   /* As spvb_glue_assemble reads it. */
    SPVB_INPUT_BINARY      /* As spvb_module_load reads it. */
} spvb_input_kind;

/* What the result is to hold, besides diagnostics and files. */
typedef enum spvb_output_kind {
    SPVB_OUTPUT_WORDS = 0,
    SPVB_OUTPUT_LISTING,      /* The words, and their assembly as the text. */
    SPVB_OUTPUT_PREPROCESSED, /* The text that -P gives. It is HLSL unless `language` is GLSL. */
    SPVB_OUTPUT_FILES         /* Nothing more: only enough is done to find the includes. */
} spvb_output_kind;

/* The steps of a compile. Later releases may add some. */
typedef enum spvb_step {
    SPVB_STEP_READ,
    SPVB_STEP_FRONTEND,
    SPVB_STEP_POSTPROCESS,
    SPVB_STEP_OPTIMIZE,
    SPVB_STEP_VALIDATE,
    SPVB_STEP_DISASSEMBLE
} spvb_step;

/* Is told the name of another project's tool, such as "glslang", before that runs, and NULL
 * afterwards. The name is a string literal. These tools can crash and have no limits of their own,
 * so a program may want to watch them. */
typedef void spvb_tool_function(void *user, const char *tool);

/* Start from SPVB_REQUEST_INIT, then set what you need. Nothing in it is kept after the call. */
typedef struct spvb_request {
    /* sizeof(spvb_request), so that the struct can grow. */
    size_t size;
    /* If its `text` is NULL, the file that it names is read. Its `hlsl_flags` win over this
     * request, and may hold -O1 to -O3, -Od and -Vd. */
    const spvb_shader *shader;
    /* The target, extensions, passes and allocator. May be NULL. */
    const spvb_options *options;
    spvb_input_kind input;
    spvb_output_kind output;
    spvb_frontend frontend;
    /* Bits such as SPVB_OPTIMIZE_SPEED. A source is legalized whatever they are. A binary or
     * assembly is legalized if there are any. Either is done only to HLSL that needs it. With
     * SPVB_OPTIMIZE_LEGALIZE, such HLSL is not validated before the optimizer. */
    unsigned optimization;
    bool skips_validation;
    /* Whether to go without validation if SPIRV-Tools cannot be loaded, or is too old for the
     * module. Otherwise that is an error. */
    bool validator_is_optional;
    /* Whether the HLSL frontend colours its `messages` for a terminal. */
    bool colours_messages;
    /* Where relative paths start in the file system. NULL means the current folder. Messages, debug
     * info and the result's `files` have the paths without it. */
    const char *folder;
    /* "OLD=NEW": in debug info, the path of a file that starts with OLD starts with NEW instead.
     * The last that fits counts. NULL, or a list that ends in NULL. */
    const char *const *prefix_maps;
    /* May be NULL. */
    spvb_tool_function *on_tool;
    void *tool_user;
} spvb_request;

/* clang-format off */
#define SPVB_REQUEST_INIT {sizeof(spvb_request), NULL, NULL, SPVB_INPUT_SOURCE, SPVB_OUTPUT_WORDS, \
                           SPVB_FRONTEND_DEFAULT, 0, false, false, false, NULL, NULL, NULL, NULL}
/* clang-format on */

/* Owns all that it points to, and may outlive the glue. No string or list in it is NULL. Later
 * releases may add fields at the end. */
typedef struct spvb_compile_result {
    /* SPVB_ERROR_SOURCE for a fault in the shader, SPVB_ERROR_OPTION for one in the request,
     * SPVB_ERROR_UNAVAILABLE if the input or a library cannot be read, SPVB_ERROR_INVALID from the
     * validator, or the error of postprocess. */
    spvb_status status;
    /* After an error, the step that failed. */
    spvb_step step;
    /* After an error these two are empty. */
    spvb_words words;
    const char *text;
    /* In their order. The list ends in NULL. */
    const spvb_diagnostic *const *diagnostics;
    /* The diagnostics as a compiler prints them, with source lines and carets. */
    const char *messages;
    /* The shader's name, and then each include that was read, for a depfile. They are there after
     * an error too. The list ends in NULL. */
    const char *const *files;
    /* What postprocess and the optimizer changed, as spvb_report has it. */
    const char *report;
} spvb_compile_result;

/* Reads, compiles, postprocesses, optimizes and validates. Never returns NULL. */
SPVB_API const spvb_compile_result *spvb_compile(spvb_glue *glue, const spvb_request *request);

/* `result` may be NULL. */
SPVB_API void spvb_compile_result_destroy(const spvb_compile_result *result);

#endif
