/* The glue to glslang and SPIRV-Tools. <spvb/compile.h> has a whole compile in one call. The calls
 * here are its steps, for a program that works on the module between them. Without the checks:
 *
 *     spvb_glue_compile(glue, &shader, SPVB_FRONTEND_DEFAULT, &options, &module);
 *     spvb_finish(module, &words);
 *     spvb_glue_optimize(glue, spvb_module_target(module), SPVB_OPTIMIZE_NOTHING, &words);
 *     spvb_glue_validate(glue, spvb_module_target(module), words);
 *
 * Each library is loaded by the first call that needs it. If it cannot be, the call returns
 * SPVB_ERROR_UNAVAILABLE. Errors are not sticky: a glue serves any number of shaders.
 *
 * A glue belongs to one thread at a time, and separate ones may work at once. glslang builds its
 * built-in tables in the first compile, which is slow, and keeps them while any glue that has
 * compiled exists. It runs on the caller's stack and crashes on some input: to survive that, call
 * it in a child process, as the spvb program does. */
#ifndef SPVB_GLUE_H
#define SPVB_GLUE_H

#include <spvb/optimize.h>
#include <spvb/shader.h>

typedef struct spvb_glue spvb_glue;

typedef enum spvb_frontend {
    /* The best that this release has for the language. */
    SPVB_FRONTEND_DEFAULT = 0,
    /* For HLSL, it gives bindings and locations to whatever has none. */
    SPVB_FRONTEND_GLSLANG,
    /* spvb's own, for HLSL, as in <spvb/hlsl.h>. It loads no library. It postprocesses the module
     * itself, so that those errors have a position too: spvb_serialize is all that is left to do.
     */
    SPVB_FRONTEND_NATIVE
} spvb_frontend;

/* Returns NULL if memory ran out. Every call takes a NULL glue for one that ran out of memory. The
 * glue and its libraries use malloc: an allocator in the options serves only for the module and
 * the native frontend. */
SPVB_API spvb_glue *spvb_glue_create(void);

/* Frees the glue with its messages, words and texts. Modules belong to the caller, and stay. */
SPVB_API void spvb_glue_destroy(spvb_glue *glue);

/* What the last call had to say, in whole lines, or "". The glue owns it until any next call.
 *
 * A call that takes a shader or returns SPVB_ERROR_SOURCE writes "FILE:LINE:COLUMN: error: ...",
 * with as much of the position as it knows, and may leave warnings when it succeeds. Other calls
 * write a sentence with no position. */
SPVB_API const char *spvb_glue_messages(const spvb_glue *glue);

/* Compiles GLSL or HLSL to a module, which the caller finishes and destroys. On an error `*module`
 * is NULL. `options` may be NULL, and the default target is "vulkan1.0".
 *
 * Returns SPVB_ERROR_SOURCE for a fault in the shader, and SPVB_ERROR_OPTION for a stage, target
 * or other choice that the frontend cannot honour. */
SPVB_API spvb_status spvb_glue_compile(spvb_glue *glue, const spvb_shader *shader,
                                       spvb_frontend frontend, const spvb_options *options,
                                       spvb_module **module);

/* The frontend that SPVB_FRONTEND_DEFAULT stands for. The shader must have a name. */
SPVB_API spvb_frontend spvb_glue_frontend_of(const spvb_shader *shader);

/* Preprocesses HLSL, as DXC's -P does. The glue owns the text until the next call of this
 * function. */
SPVB_API spvb_status spvb_glue_preprocess(spvb_glue *glue, const spvb_shader *shader,
                                          const spvb_options *options, const char **text);

/* As spvb_glue_compile, for SPIR-V assembly. Only the shader's name and text count. Numeric ids
 * keep their numbers. The module gets the target's version; with no target, that of the text's
 * "; Version: 1.3" comment; with neither, the newest. */
SPVB_API spvb_status spvb_glue_assemble(spvb_glue *glue, const spvb_shader *shader,
                                        const spvb_options *options, spvb_module **module);

/* For a module that spvb_glue_assemble made from `assembly`, and that has an error since: leaves
 * that error as a message with the text's names for ids and its position. Returns the error. */
SPVB_API spvb_status spvb_glue_locate_error(spvb_glue *glue, const spvb_shader *assembly,
                                            const spvb_module *module);

/* Runs spvb_optimize on postprocessed words. Whatever the goals, it legalizes a module made from
 * HLSL that needs it, such as one that keeps a texture in a local variable, and no other.
 *
 * It obeys the `hlsl_flags`, such as -fspv-preserve-bindings, with which this glue compiled the
 * words. For words that were changed since, it obeys those of the glue's last compile of HLSL.
 *
 * If there is work to do, points `words` at the result, which the glue owns until the next call
 * of this function. Words that are invalid beyond that get the status of spvb_glue_validate.
 *
 * HLSL whose texel offset has to be a constant and does not become one gets SPVB_ERROR_SOURCE, with
 * a message that has a position. If the module has no OpLine to tell it, that is
 * SPVB_ERROR_REFUSED.
 */
SPVB_API spvb_status spvb_glue_optimize(spvb_glue *glue, const char *target_env, unsigned goals,
                                        spvb_words *words);

/* Accepts what common device features allow: relaxed, scalar and standard block layouts, and
 * texel offsets that are not constants.
 *
 * Returns SPVB_ERROR_INVALID if the words break a rule, and SPVB_ERROR_UNAVAILABLE if they use
 * an opcode or operand that this SPIRV-Tools does not know, so that it cannot tell. */
SPVB_API spvb_status spvb_glue_validate(spvb_glue *glue, const char *target_env, spvb_words words);

/* Gives the words as assembly, with names for ids where there are any. Its only header line is
 * "; Version: 1.3". The glue owns the text until the next call of this function. */
SPVB_API spvb_status spvb_glue_disassemble(spvb_glue *glue, spvb_words words, const char **text);

/* Loads glslang and SPIRV-Tools, and gives a line with the version of each. The glue owns the
 * text until any next call. */
SPVB_API spvb_status spvb_glue_versions(spvb_glue *glue, const char **text);

/* The stage that a file's name stands for ("frag" for "sky.frag" or "sky.frag.hlsl"), or NULL. */
SPVB_API const char *spvb_glue_stage_of(const char *name);

#endif
