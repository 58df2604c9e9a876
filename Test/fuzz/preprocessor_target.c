/* HLSL's flags and preprocessor, as `spvb compile -P` runs them. */
#include "fuzz/shader.h"

void try_input(spvb_arena *arena, const char *bytes, size_t size)
{
    spvb_shader shader = shader_of_input(arena, bytes, size);
    spvb_hlsl_result *result = spvb_hlsl_preprocess(&shader, NULL);

    require_clear_outcome(result);
    spvb_hlsl_destroy(result);
}
