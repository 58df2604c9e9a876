/* SPIRV-Tools 2026.2 takes an OpConstantNull array for one of no elements, and crashes when it
 * folds an insertion into it. So the optimizer is given the elements, and mend.c takes them away.
 */
#include "frontend-glue/context.h"

#include <spirv/unified1/spirv.h>

enum {
    /* The opcode, the type and the result. */
    CONSTANT_HEAD = 3,
    MOST_ELEMENTS = UINT16_MAX - CONSTANT_HEAD
};

typedef struct speller {
    spvb_arena *arena;
    spvb_word_array words;
    /* The constants that can be lengths, with their values. */
    spvb_map lengths;
    /* The types that are or hold arrays, with their declarations. */
    spvb_map aggregates;
    /* For a type. */
    spvb_map zeros;
} speller;

static void note_declaration(speller *state, const uint32_t *instruction, uint32_t size)
{
    uint32_t opcode = instruction[0] & SpvOpCodeMask;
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
        zero = state->words.items[SPVB_GLUE_BOUND_WORD]++;
        if (spvb_map_set(state->arena, &state->zeros, type, zero)) {
            add_zero(state, type, zero);
        }
    }
    return zero;
}

static void add_zero(speller *state, uint32_t type, uint32_t result)
{
    const uint32_t *aggregate = spvb_map_get_pointer(&state->aggregates, type);
    bool is_array = aggregate && (aggregate[0] & SpvOpCodeMask) == SpvOpTypeArray;
    uint32_t count = 0;

    if (aggregate) {
        count = is_array ? spvb_map_get(&state->lengths, aggregate[3])
                         : (aggregate[0] >> SpvWordCountShift) - 2;
    }
    for (uint32_t i = 0; i < count; i++) {
        zero_of(state, aggregate[is_array ? 2 : 2 + i]);
    }
    SPVB_PUSH(state->arena, &state->words,
              (CONSTANT_HEAD + count) << SpvWordCountShift |
                  (aggregate ? SpvOpConstantComposite : SpvOpConstantNull));
    SPVB_PUSH(state->arena, &state->words, type);
    SPVB_PUSH(state->arena, &state->words, result);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = spvb_map_get(&state->zeros, aggregate[is_array ? 2 : 2 + i]);

        SPVB_PUSH(state->arena, &state->words, part);
    }
}

static void copy_words(speller *state, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        SPVB_PUSH(state->arena, &state->words, words[i]);
    }
}

spvb_words spvb_glue_spell_out_zeros(spvb_glue *glue, spvb_words words)
{
    speller state = {.arena = &glue->arena};
    uint32_t size = 0;

    if (words.count < SPVB_GLUE_HEADER_WORDS ||
        !SPVB_RESERVE(state.arena, &state.words, words.count)) {
        return words;
    }
    copy_words(&state, words.data, SPVB_GLUE_HEADER_WORDS);
    for (size_t at = SPVB_GLUE_HEADER_WORDS; at < words.count; at += size) {
        const uint32_t *instruction = words.data + at;

        size = instruction[0] >> SpvWordCountShift;
        if (!size || size > words.count - at) {
            return words;
        }
        note_declaration(&state, instruction, size);
        if (instruction[0] == ((uint32_t)CONSTANT_HEAD << SpvWordCountShift | SpvOpConstantNull)) {
            add_zero(&state, instruction[1], instruction[2]);
        } else {
            copy_words(&state, instruction, size);
        }
    }
    return glue->status == SPVB_OK ? (spvb_words){state.words.items, state.words.count} : words;
}
