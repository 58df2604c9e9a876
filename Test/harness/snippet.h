/* A whole module from the few lines that a test is about.
 *
 * A name that the text uses and does not define is declared for it, as the disassembler would have
 * named it: %uint, %v9float, %mat3v2bool, %int_7, %float_n2 (for -2), %ptr_Function_v9float.
 * %glsl and %opencl are the extended sets. Capabilities are left to postprocess. */
#ifndef SPVB_TEST_HARNESS_SNIPPET_H
#define SPVB_TEST_HARNESS_SNIPPET_H

#include "harness/spirv.h"

/* Any of these may be NULL. */
typedef struct snippet {
    /* Capabilities and extensions. */
    const char *header;
    /* From OpMemoryModel to the execution modes. NULL means a compute shader of one invocation. */
    const char *entry_point;
    const char *annotations;
    const char *globals;
    const char *functions;
    /* The body of %main, after the label %entry and without its OpReturn. */
    const char *code;
} snippet;

const char *snippet_text(snippet parts);

/* The annotations of a Block and of its variable in set 0. */
const char *buffer_annotations(const char *variable, const char *block, unsigned binding);

#endif
