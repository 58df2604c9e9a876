/* Keeps from the optimizer of SPIRV-Tools 2026.2 what it would crash on or fold wrongly. Each
 * change is undone afterwards, by mend.c. */
#include "frontend-glue/context.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum {
    BOUND_WORD = 3,
    /* The opcode, the type and the result. */
    CONSTANT_HEAD = 3,
    MOST_ELEMENTS = UINT16_MAX - CONSTANT_HEAD
};

typedef struct shield {
    spvb_arena *arena;
    spvb_word_array words;
    /* The constants that can be lengths, with their values. */
    spvb_map lengths;
    /* The types that are or hold arrays, with their declarations. */
    spvb_map aggregates;
    /* For a type. */
    spvb_map zeros;
    /* The vector types of 2 or 3 lanes. */
    spvb_map short_vectors;
    spvb_map composite_constants;
} shield;

/* The optimizer folds `v / v` to four ones, however many lanes v has, and folds on from there
 * (KhronosGroup/SPIRV-Tools#6794). So a division passes for an instruction of the same form, which
 * is as free of side effects, has no folding rule, and otherwise never gives a vector. */
static const SpvOp disguises[][2] = {
    {SpvOpFDiv, SpvOpOuterProduct},
    {SpvOpSDiv, SpvOpIAddCarry},
    {SpvOpUDiv, SpvOpISubBorrow},
};

void spvb_glue_swap_division(uint32_t *instruction, bool hides)
{
    for (size_t i = 0; i < SPVB_COUNT_OF(disguises); i++) {
        if ((instruction[0] & SpvOpCodeMask) == disguises[i][!hides]) {
            instruction[0] ^= disguises[i][0] ^ disguises[i][1];
        }
    }
}

/* One with a constant stays, since that is where folding gains. */
static void hide_division(const shield *state, uint32_t *instruction, uint32_t size)
{
    if (size == 5 && spvb_map_get(&state->short_vectors, instruction[1]) &&
        !spvb_map_get(&state->composite_constants, instruction[3]) &&
        !spvb_map_get(&state->composite_constants, instruction[4])) {
        spvb_glue_swap_division(instruction, true);
    }
}

static void note_declaration(shield *state, const uint32_t *instruction, uint32_t size)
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
    } else if (opcode == SpvOpTypeVector && size == 4 && instruction[3] < 4) {
        spvb_map_set(state->arena, &state->short_vectors, instruction[1], true);
    } else if (opcode == SpvOpConstantComposite && size > 3) {
        spvb_map_set(state->arena, &state->composite_constants, instruction[2], true);
    }
}

static void add_zero(shield *state, uint32_t type, uint32_t result);

static uint32_t zero_of(shield *state, uint32_t type)
{
    uint32_t zero = spvb_map_get(&state->zeros, type);

    if (!zero) {
        zero = state->words.items[BOUND_WORD]++;
        if (spvb_map_set(state->arena, &state->zeros, type, zero)) {
            add_zero(state, type, zero);
        }
    }
    return zero;
}

/* The optimizer takes a null array for one of no elements, and crashes when it folds an insertion
 * into it. So it is given the elements, as far as an instruction has room for them. */
static void add_zero(shield *state, uint32_t type, uint32_t result)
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

/* Returns the copy, or NULL if memory ran out. */
static uint32_t *copy_words(shield *state, const uint32_t *words, uint32_t count)
{
    if (!SPVB_RESERVE(state->arena, &state->words, (size_t)state->words.count + count)) {
        return NULL;
    }
    state->words.count += count;
    return memcpy(state->words.items + state->words.count - count, words, count * sizeof *words);
}

spvb_words spvb_glue_shield(spvb_glue *glue, spvb_words words)
{
    shield state = {.arena = &glue->arena};
    uint32_t size = 0;

    if (words.count < SPVB_GLUE_HEADER_WORDS ||
        !copy_words(&state, words.data, SPVB_GLUE_HEADER_WORDS)) {
        return words;
    }
    for (size_t at = SPVB_GLUE_HEADER_WORDS; at < words.count; at += size) {
        const uint32_t *instruction = words.data + at;

        size = instruction[0] >> SpvWordCountShift;
        if (!size || size > words.count - at) {
            return words;
        }
        note_declaration(&state, instruction, size);
        if (instruction[0] == (CONSTANT_HEAD << SpvWordCountShift | SpvOpConstantNull)) {
            add_zero(&state, instruction[1], instruction[2]);
            continue;
        }
        uint32_t *copy = copy_words(&state, instruction, size);
        if (copy) {
            hide_division(&state, copy, size);
        }
    }
    return glue->status == SPVB_OK ? (spvb_words){state.words.items, state.words.count} : words;
}
