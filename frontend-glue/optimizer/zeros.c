/* SPIRV-Tools 2026.2 takes an OpConstantNull array for one of no elements, and crashes when it
 * folds an insertion into it. So it is given the elements, and mend.c takes them away. */
#include "frontend-glue/optimizer/workarounds.h"

enum {
    /* The opcode, the type and the result. */
    CONSTANT_HEAD = 3,
    MOST_ELEMENTS = UINT16_MAX - CONSTANT_HEAD
};

typedef struct speller {
    spvb_arena *arena;
    spvb_patch patch;
    /* The constants that can be lengths, with their values. */
    spvb_map lengths;
    /* The types that are or hold arrays, with their declarations. */
    spvb_map aggregates;
    /* For a type. */
    spvb_map zeros;
} speller;

static void note_declaration(speller *state, const uint32_t *instruction)
{
    uint32_t opcode = spvb_binary_opcode(instruction);
    uint32_t size = spvb_binary_size(instruction);
    bool is_aggregate =
        opcode == SpvOpTypeArray && size == 4 && spvb_map_get(&state->lengths, instruction[3]);

    for (uint32_t i = 2; opcode == SpvOpTypeStruct && i < size; i++) {
        is_aggregate |= spvb_map_get_pointer(&state->aggregates, instruction[i]) != NULL;
    }
    if (is_aggregate) {
        spvb_map_set_pointer(state->arena, &state->aggregates, instruction[1], (void *)instruction);
    } else if (opcode == SpvOpConstant && size > 3 && instruction[3] <= MOST_ELEMENTS) {
        spvb_map_set(state->arena, &state->lengths, instruction[2], instruction[3]);
    }
}

static void add_zero(speller *state, uint32_t type, uint32_t result);

static uint32_t zero_of(speller *state, uint32_t type)
{
    uint32_t zero = spvb_map_get(&state->zeros, type);

    if (!zero) {
        zero = spvb_patch_new_id(&state->patch);
        if (spvb_map_set(state->arena, &state->zeros, type, zero)) {
            add_zero(state, type, zero);
        }
    }
    return zero;
}

static void add_zero(speller *state, uint32_t type, uint32_t result)
{
    const uint32_t *aggregate = spvb_map_get_pointer(&state->aggregates, type);
    bool is_array = aggregate && spvb_binary_opcode(aggregate) == SpvOpTypeArray;
    SpvOp opcode = aggregate ? SpvOpConstantComposite : SpvOpConstantNull;
    uint32_t count = 0;

    if (aggregate) {
        count = is_array ? spvb_map_get(&state->lengths, aggregate[3])
                         : spvb_binary_size(aggregate) - 2;
    }
    for (uint32_t i = 0; i < count; i++) {
        zero_of(state, aggregate[is_array ? 2 : 2 + i]);
    }
    const uint32_t head[] = {spvb_binary_first_word(opcode, CONSTANT_HEAD + count), type, result};
    spvb_patch_add(&state->patch, head, CONSTANT_HEAD);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = spvb_map_get(&state->zeros, aggregate[is_array ? 2 : 2 + i]);

        spvb_patch_add(&state->patch, &part, 1);
    }
}

spvb_words spvb_glue_spell_out_zeros(spvb_arena *arena, spvb_words words)
{
    speller state = {.arena = arena, .patch = {.arena = arena, .source = words}};

    SPVB_EACH_IN_BINARY (words, instruction) {
        note_declaration(&state, instruction);
        if (*instruction == spvb_binary_first_word(SpvOpConstantNull, CONSTANT_HEAD) &&
            spvb_map_get_pointer(&state.aggregates, instruction[1])) {
            spvb_patch_replace(&state.patch, instruction);
            add_zero(&state, instruction[1], instruction[2]);
        }
    }
    return spvb_patch_finish(&state.patch);
}
