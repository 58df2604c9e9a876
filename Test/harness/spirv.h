/* SPIR-V for tests: from text to words, through postprocess and the validator, and back to text.
 *
 *     spvb_words words = postprocess_text(source, "vulkan1.1");
 *     assert_line_count(disassemble(words), "OpSelect", 4);
 *
 * Targets are spelled as spirv-val spells them. Words and text live in test_arena(). */
#ifndef SPVB_TEST_HARNESS_SPIRV_H
#define SPVB_TEST_HARNESS_SPIRV_H

#include "harness/test.h"

#include <spvb/module.h>

/* The text need not be valid. The binary gets the target's SPIR-V version. */
spvb_words assemble(const char *text, const char *target_env);

/* An instruction a line, with names such as %v4float, and no indent or header. */
const char *disassemble(spvb_words words);

/* What the validator says against the module, or NULL. It accepts what `spvb compile` accepts. */
const char *validation_error(spvb_words words, const char *target_env);

void assert_valid(spvb_words words, const char *target_env);

void assert_same_words(spvb_words actual, spvb_words expected);

/* Postprocesses, serializes and destroys the module. Fails unless the words are valid. */
spvb_words finish_module(spvb_module *module);

/* Assembles for the options' target, which must be set, and loads. The caller owns the module. */
spvb_module *load_text(const char *text, const spvb_options *options);

/* load_text, then finish_module. */
spvb_words postprocess_text(const char *text, const char *target_env);
spvb_words postprocess_text_with(const char *text, const spvb_options *options);

/* Finishes and destroys the module. Fails unless it ends with `status` and a message that matches
 * the POSIX extended regular expression. */
void assert_module_fails(spvb_module *module, spvb_status status, const char *pattern);

/* load_text, then assert_module_fails with SPVB_ERROR_REFUSED. */
void assert_refused(const char *text, const char *target_env, const char *pattern);
void assert_refused_with(const char *text, const spvb_options *options, const char *pattern);

#endif
