/* Mends the invalid code that the optimizer of SPIRV-Tools 2026.2 makes of valid code. */
#include "frontend-glue/context.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

/* The unroller gives a value that a loop carries its decorations twice, such
 * as NonUniform, which is invalid. Returns the new count of words. */
static size_t drop_repeated_decorations(spvb_glue *glue, uint32_t *words, size_t count)
{
    const uint32_t plain_decoration = 3U << SpvWordCountShift | SpvOpDecorate;
    spvb_map is_seen = {0};
    size_t kept = SPVB_GLUE_HEADER_WORDS;

    for (size_t at = kept; at < count;) {
        const uint32_t *instruction = words + at;
        uint32_t size = *instruction >> SpvWordCountShift;

        at += size;
        if (*instruction == plain_decoration) {
            uint64_t key = spvb_key_pair(instruction[1], instruction[2]);
            if (spvb_map_get(&is_seen, key)) {
                continue;
            }
            spvb_map_set(&glue->arena, &is_seen, key, true);
        }
        memmove(words + kept, instruction, size * sizeof *words);
        kept += size;
    }
    return kept;
}

/* Folding `vector * (flag ? a : b)` selects between vectors by one bool, even before SPIR-V 1.4. */
static void lower_selects(spvb_glue *glue, const char *target_env, spvb_words *words)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words lowered = {0};

    options.target_env = target_env;
    options.passes = "aggregate-select";
    spvb_module_destroy(glue->mended);
    glue->mended = spvb_module_load(words->data, words->count * sizeof *words->data, &options);
    /* After an error, the validator says better what is wrong with the words as they are. */
    if (spvb_finish(glue->mended, &lowered) == SPVB_OK) {
        *words = lowered;
    }
}

void spvb_glue_mend(spvb_glue *glue, const char *target_env, spvb_words *words)
{
    words->count = drop_repeated_decorations(glue, glue->optimized->code, words->count);
    lower_selects(glue, target_env, words);
}
