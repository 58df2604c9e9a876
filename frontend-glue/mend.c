/* Mends the invalid code that the optimizer of SPIRV-Tools 2026.2 makes of valid code, and undoes
 * what was done to the code for its sake. */
#include "frontend-glue/traits.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

typedef struct mender {
    spvb_arena *arena;
    spvb_map decorations;
    spvb_map resource_types;
    spvb_map nulls;
    spvb_map markers;
} mender;

/* The unroller gives a value that a loop carries its decorations twice, such as NonUniform. */
static bool repeats_decoration(mender *state, const uint32_t *instruction)
{
    if (instruction[0] != (3U << SpvWordCountShift | SpvOpDecorate)) {
        return false;
    }
    uint64_t key = spvb_key_pair(instruction[1], instruction[2]);
    bool is_seen = spvb_map_get(&state->decorations, key);
    spvb_map_set(state->arena, &state->decorations, key, true);
    return is_seen;
}

/* The upgrade of the memory model makes the load of a coherent image visible, though only its
 * texels are in memory. */
static void load_image_plainly(mender *state, uint32_t *instruction)
{
    if (spvb_glue_declares_resource(&state->resource_types, instruction)) {
        spvb_map_set(state->arena, &state->resource_types, instruction[1], true);
    } else if ((instruction[0] & SpvOpCodeMask) == SpvOpLoad &&
               spvb_map_get(&state->resource_types, instruction[1])) {
        instruction[0] = 4U << SpvWordCountShift | SpvOpLoad;
    }
}

/* Undoes zeros.c. A null is shorter, and is the only initializer that workgroup memory takes. */
static void gather_nulls(mender *state, uint32_t *instruction)
{
    uint32_t opcode = instruction[0] & SpvOpCodeMask;

    if (opcode != SpvOpConstantNull && opcode != SpvOpConstantComposite) {
        return;
    }
    for (uint32_t i = 3; i < instruction[0] >> SpvWordCountShift; i++) {
        if (!spvb_map_get(&state->nulls, instruction[i])) {
            return;
        }
    }
    instruction[0] = 3U << SpvWordCountShift | SpvOpConstantNull;
    spvb_map_set(state->arena, &state->nulls, instruction[2], true);
}

/* Returns the new count of words. */
static size_t drop_invalid_words(spvb_glue *glue, uint32_t *words, size_t count)
{
    mender state = {.arena = &glue->arena};
    size_t kept = SPVB_GLUE_HEADER_WORDS;

    for (size_t at = kept; at < count;) {
        uint32_t *instruction = words + at;

        at += *instruction >> SpvWordCountShift;
        load_image_plainly(&state, instruction);
        gather_nulls(&state, instruction);
        if (spvb_glue_unmask(state.arena, &state.markers, instruction) &&
            !repeats_decoration(&state, instruction)) {
            uint32_t size = *instruction >> SpvWordCountShift;
            memmove(words + kept, instruction, size * sizeof *words);
            kept += size;
        }
    }
    return kept;
}

/* Folding `vector * (flag ? a : b)` selects between vectors by one bool, even before SPIR-V 1.4. */
static void lower_selects(spvb_glue *glue, spvb_words *words)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words lowered = {0};

    options.passes = "aggregate-select";
    spvb_module_destroy(glue->mended);
    glue->mended = spvb_module_load(words->data, words->count * sizeof *words->data, &options);
    /* After an error, the validator says better what is wrong with the words as they are. */
    if (spvb_finish(glue->mended, &lowered) == SPVB_OK) {
        *words = lowered;
    }
}

void spvb_glue_mend(spvb_glue *glue, spvb_words *words)
{
    const uint32_t version_1_4 = 0x10400;

    words->count = drop_invalid_words(glue, glue->optimized->code, words->count);
    if (words->data[SPVB_GLUE_VERSION_WORD] < version_1_4) {
        lower_selects(glue, words);
    }
}
