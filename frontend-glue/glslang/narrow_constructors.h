/* A fault of glslang 16. With only the extension that stores an 8- or 16-bit type, its constructor
 * gives an argument of another kind the 32-bit type without converting it. So `float16_t(3)` is 0,
 * or whatever the heap holds, and nothing in the module tells what was meant.
 *
 * The cure is to compile again with a macro for the type, which spells out the conversion:
 *
 *     #define float16_t(x) float16_t(float(x))
 *
 * Such a constructor takes one argument. With arithmetic on the type it may take more, so only a
 * first compile can tell for which types the macros are safe. */
#ifndef SPVB_GLUE_GLSLANG_NARROW_CONSTRUCTORS_H
#define SPVB_GLUE_GLSLANG_NARROW_CONSTRUCTORS_H

#include "support/binary.h"
#include "support/text.h"

/* Appends the macros that a module of glslang's calls for, and returns whether there are any. */
bool spvb_glslang_constructor_macros(spvb_arena *arena, spvb_words words, spvb_text *preamble);

#endif
