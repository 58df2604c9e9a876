/* What the two targets for HLSL share. */
#ifndef SPVB_TEST_FUZZ_SHADER_H
#define SPVB_TEST_FUZZ_SHADER_H

#include "fuzz/target.h"

#include <spvb/hlsl.h>

/* The input's first line holds DXC's flags, and its last byte chooses one more. The rest is the
 * source, up to a form feed. What follows that is the text of any file whose name ends in "h". */
spvb_shader shader_of_input(spvb_arena *arena, const char *bytes, size_t size);

/* Requires that the result is a success or a clear refusal. */
void require_clear_outcome(const spvb_hlsl_result *result);

#endif
