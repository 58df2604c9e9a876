/* spvb's own HLSL compiler: source text in, words and diagnostics out. Link spvb::hlsl.
 *
 *     spvb_shader shader = SPVB_SHADER_INIT;
 *     shader.name = "blur.hlsl";
 *     shader.text = text;
 *     shader.text_size = strlen(text);
 *     shader.stage = "cs_6_0";
 *
 *     spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);
 *     fputs(spvb_hlsl_messages(result), stderr);
 *     if (spvb_hlsl_status(result) == SPVB_OK) {
 *         use(spvb_hlsl_words(result));
 *     }
 *     spvb_hlsl_destroy(result);
 *
 * It touches no file and keeps no state, so any number of threads may compile at once. */
#ifndef SPVB_HLSL_H
#define SPVB_HLSL_H

#include <spvb/module.h>
#include <spvb/shader.h>

/* Owns all that the calls below give. NULL acts as a result that ran out of memory. */
typedef struct spvb_hlsl_result spvb_hlsl_result;

/* Compiles and postprocesses, and optimizes if the `hlsl_flags` have -O1 to -O3, or if a texel
 * offset needs that.
 *
 * The shader's `language` is not looked at. `options` may be NULL, and
 * the default target is "vulkan1.0". All memory comes from the options' allocator. */
SPVB_API spvb_hlsl_result *spvb_hlsl_compile(const spvb_shader *shader,
                                             const spvb_options *options);

/* Only preprocesses, as DXC's -P does. The result has text and no words. It needs no stage. */
SPVB_API spvb_hlsl_result *spvb_hlsl_preprocess(const spvb_shader *shader,
                                                const spvb_options *options);

SPVB_API void spvb_hlsl_destroy(spvb_hlsl_result *result);

/* SPVB_ERROR_SOURCE for a fault in the shader, and SPVB_ERROR_OPTION for one in a flag, the stage
 * or the target. SPVB_ERROR_UNAVAILABLE means that -Oconfig needs SPIRV-Tools, which spvb_compile
 * has. */
SPVB_API spvb_status spvb_hlsl_status(const spvb_hlsl_result *result);

/* After an error these are empty. */
SPVB_API spvb_words spvb_hlsl_words(const spvb_hlsl_result *result);
SPVB_API const char *spvb_hlsl_text(const spvb_hlsl_result *result);

/* The diagnostics in their order. NULL past the last. */
SPVB_API const spvb_diagnostic *spvb_hlsl_diagnostic(const spvb_hlsl_result *result, size_t index);

/* All diagnostics as a compiler prints them, with source lines and carets, or "". The flag
 * -fcolor-diagnostics colours them for a terminal. */
SPVB_API const char *spvb_hlsl_messages(const spvb_hlsl_result *result);

/* One of the flags that a shader's `hlsl_flags` may hold. Later releases may add fields. */
typedef struct spvb_hlsl_flag {
    /* Such as "-Zpr". If it ends in "=", its value is joined on. */
    const char *name;
    /* A word for each of its values, such as "SHIFT SPACE", or "". */
    const char *values;
    /* A line for a list of options, or NULL if the flag is refused, has no effect, or is described
     * by another's line. */
    const char *help;
} spvb_hlsl_flag;

/* Every such flag. NULL past the last. */
SPVB_API const spvb_hlsl_flag *spvb_hlsl_flag_at(size_t index);

/* How many strings the flag that starts with `word` takes up, with its values. 0 if it is none. */
SPVB_API size_t spvb_hlsl_flag_length(const char *word);

#endif
