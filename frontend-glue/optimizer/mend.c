/* Mends the invalid code that the optimizer of SPIRV-Tools 2026.2 makes of valid code, and undoes
 * what was done to the code for its sake. */
#include "frontend-glue/optimizer/traits.h"
#include "frontend-glue/optimizer/workarounds.h"

#include <string.h>

typedef struct mender {
    spvb_arena *arena;
    spvb_map decorations;
    spvb_map resource_types;
    spvb_map nulls;
    uint32_t half_type;
} mender;

/* The unroller gives a value that a loop carries its decorations twice, such as NonUniform. */
static bool repeats_decoration(mender *state, const uint32_t *instruction)
{
    if (*instruction != spvb_binary_first_word(SpvOpDecorate, 3)) {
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
    } else if (spvb_binary_opcode(instruction) == SpvOpLoad &&
               spvb_map_get(&state->resource_types, instruction[1])) {
        *instruction = spvb_binary_first_word(SpvOpLoad, 4);
    }
}

/* Folding `-x / c` into `x / -c` negates a 16-bit c as if it had 32 bits. */
static void move_sign_of_half(mender *state, uint32_t *instruction)
{
    const uint32_t float_sign = 0x80000000;
    const uint32_t half_sign = 0x8000;

    if (*instruction == spvb_binary_first_word(SpvOpTypeFloat, 3) && instruction[2] == 16) {
        state->half_type = instruction[1];
    } else if (*instruction == spvb_binary_first_word(SpvOpConstant, 4) &&
               instruction[1] == state->half_type && (instruction[3] & float_sign)) {
        instruction[3] ^= float_sign | half_sign;
    }
}

/* Undoes zeros.c. A null is shorter, and is the only initializer that workgroup memory takes. */
static void gather_nulls(mender *state, uint32_t *instruction)
{
    uint32_t opcode = spvb_binary_opcode(instruction);

    if (opcode != SpvOpConstantNull && opcode != SpvOpConstantComposite) {
        return;
    }
    for (uint32_t i = 3; i < spvb_binary_size(instruction); i++) {
        if (!spvb_map_get(&state->nulls, instruction[i])) {
            return;
        }
    }
    *instruction = spvb_binary_first_word(SpvOpConstantNull, 3);
    spvb_map_set(state->arena, &state->nulls, instruction[2], true);
}

/* Mends what can only shrink or drop an instruction. Returns the new count of words. */
static size_t mend_in_place(spvb_arena *arena, spvb_disguises *worn, uint32_t *words, size_t count)
{
    mender state = {.arena = arena};
    size_t kept = SPVB_HEADER_WORDS;

    for (size_t at = kept; at < count;) {
        uint32_t *instruction = words + at;

        at += spvb_binary_size(instruction);
        load_image_plainly(&state, instruction);
        move_sign_of_half(&state, instruction);
        gather_nulls(&state, instruction);
        if (spvb_glue_unmask(arena, worn, instruction) &&
            !repeats_decoration(&state, instruction)) {
            uint32_t size = spvb_binary_size(instruction);
            memmove(words + kept, instruction, size * sizeof *words);
            kept += size;
        }
    }
    return kept;
}

spvb_words spvb_glue_copy_words(spvb_arena *arena, spvb_words words)
{
    const uint32_t *copy = spvb_arena_copy(arena, words.data, words.count, sizeof *words.data);

    return (spvb_words){copy, copy ? words.count : 0};
}

/* Folding `vector * (flag ? a : b)` selects between vectors by one bool, even before SPIR-V 1.4. */
static spvb_words lower_selects(spvb_arena *arena, spvb_words words)
{
    spvb_options options = SPVB_OPTIONS_INIT;
    spvb_words lowered = {0};

    options.passes = "aggregate-select";
    spvb_module *module = spvb_module_load(words.data, words.count * sizeof *words.data, &options);
    /* After an error, the validator says better what is wrong with the words as they are. */
    words = spvb_glue_copy_words(arena, spvb_finish(module, &lowered) == SPVB_OK ? lowered : words);
    spvb_module_destroy(module);
    return words;
}

spvb_words spvb_glue_mend(spvb_arena *arena, spvb_disguises *worn, uint32_t *code, size_t count)
{
    const uint32_t version_1_4 = 0x10400;
    spvb_words words = {code, mend_in_place(arena, worn, code, count)};

    return code[SPVB_VERSION_WORD] < version_1_4 ? lower_selects(arena, words)
                                                 : spvb_glue_copy_words(arena, words);
}
