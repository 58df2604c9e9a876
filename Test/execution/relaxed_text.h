/* A module for the tests of a pass, as text: a frame, and the few lines that are the test's own.
 *
 * The frame has %void, %bool, %uint, %int, %float, %v2uint, %v2float, %v4float, %local (a pointer
 * to a Function uint), %true, %false, %u0 to %u3, %f0 and %null2 (a %v2float). The body goes into
 * %main, behind the label %entry. */
#ifndef SPVB_TEST_EXECUTION_RELAXED_TEXT_H
#define SPVB_TEST_EXECUTION_RELAXED_TEXT_H

#include "harness/spirv.h"

/* Any field may be left out. */
typedef struct relaxed {
    const char *target; /* vulkan1.1 */
    const char *allow;
    const char *deny;

    const char *header;       /* OpCapability Shader */
    const char *model;        /* Logical GLSL450 */
    const char *entry_points; /* %main, for compute */
    const char *annotations;
    const char *globals;
    const char *body;
    const char *last_line; /* OpReturn */
    const char *functions;
    /* Gives the body two input words, %a and %b, and a pointer %result for one of output. */
    bool has_buffers;
} relaxed;

spvb_words assemble_relaxed(const relaxed *text);

/* Loads words with the text's options. The caller owns the module. */
spvb_module *load_relaxed(const relaxed *text, spvb_words words);

/* Postprocesses. Fails unless the words are valid, and a second run leaves them alone. */
spvb_words repair(const relaxed *text);
const char *repaired_text(const relaxed *text);

/* Fails unless the text is valid, and comes back word for word. */
void assert_unchanged(const relaxed *text);

void assert_relaxed_refused(const relaxed *text, const char *pattern);

/* What words that were made with `has_buffers` store in %result. */
uint32_t result_of(spvb_words words, uint32_t a, uint32_t b);

/* `line`, `count` times, with each # replaced by its number from 1 and each @ by the one before. */
const char *numbered(const char *line, uint32_t count);

#endif
