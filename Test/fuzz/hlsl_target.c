/* A whole compile of HLSL, from flags and text to words. */
#include "fuzz/shader.h"

void try_input(spvb_arena *arena, const char *bytes, size_t size)
{
    spvb_shader shader = shader_of_input(arena, bytes, size);
    spvb_hlsl_result *result = spvb_hlsl_compile(&shader, NULL);

    require_clear_outcome(result);
    if (spvb_hlsl_status(result) == SPVB_OK) {
        spvb_words words = spvb_hlsl_words(result);
        spvb_module *module = spvb_module_load(words.data, words.count * sizeof(uint32_t), NULL);

        require(spvb_error(module) == SPVB_OK, "the output loads", spvb_error_message(module));
        spvb_module_destroy(module);
    }
    spvb_hlsl_destroy(result);
}
