/* Hides from the optimizer of SPIRV-Tools 2026.2 the operations on vectors that it folds wrongly.
 *
 * Each passes for an OpBitFieldInsert, which also works lane by lane and has no side effects, but
 * is never folded. Its spare operands are a marker: a constant that holds the true opcode, of an
 * integer type that no shader can have. Operations that are safe to fold stay as they are. */
#include "frontend-glue/context.h"

#include <spirv/unified1/spirv.h>

enum {
    MARKER_BITS = 31,
    /* After the opcode, the type and the result. */
    FIRST_OPERAND = 3,
    DISGUISE_SIZE = FIRST_OPERAND + 4
};

/* What is known of a type or a value. */
enum {
    /* A bool or a 32-bit integer. */
    WORD = 1,
    WORD_VECTOR = 2,
    SHORT_VECTOR = 4,
    /* A constant with no OpConstantNull in it, or a value that folds to one. */
    PLAIN = 8
};

typedef struct disguiser {
    spvb_arena *arena;
    spvb_map facts;
    /* For an opcode. */
    spvb_map markers;
    uint32_t marker_type;
    uint32_t bound;
    spvb_word_array declarations;
    spvb_word_array functions;
    bool leaves_folds;
} disguiser;

/* `v / v` folds to four ones, however many lanes v has (KhronosGroup/SPIRV-Tools#6794). */
static bool is_division(uint32_t opcode)
{
    return opcode == SpvOpFDiv || opcode == SpvOpSDiv || opcode == SpvOpUDiv;
}

/* These fold to 0 in a lane that is an OpConstantNull, as the optimizer's own `x - x` is. */
static bool misreads_null_lanes(uint32_t opcode)
{
    return (opcode >= SpvOpLogicalEqual && opcode <= SpvOpSLessThanEqual &&
            opcode != SpvOpLogicalAnd) ||
           (opcode >= SpvOpShiftRightLogical && opcode <= SpvOpNot && opcode != SpvOpBitwiseAnd);
}

static bool has_fact(const disguiser *state, uint32_t id, uint32_t fact)
{
    return spvb_map_get(&state->facts, id) & fact;
}

static uint32_t count_plain_operands(const disguiser *state, const uint32_t *words, uint32_t size)
{
    uint32_t count = 0;

    for (uint32_t i = FIRST_OPERAND; i < size; i++) {
        count += has_fact(state, words[i], PLAIN);
    }
    return count;
}

static void note_declaration(disguiser *state, const uint32_t *words, uint32_t size)
{
    uint32_t opcode = words[0] & SpvOpCodeMask;

    if ((opcode == SpvOpTypeBool && size == 2) ||
        (opcode == SpvOpTypeInt && size == 4 && words[2] == 32)) {
        spvb_map_set(state->arena, &state->facts, words[1], WORD);
    } else if (opcode == SpvOpTypeVector && size == 4) {
        spvb_map_set(state->arena, &state->facts, words[1],
                     (has_fact(state, words[2], WORD) ? WORD_VECTOR : 0) |
                         (words[3] < 4 ? SHORT_VECTOR : 0));
    } else if (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantComposite &&
               size >= FIRST_OPERAND &&
               (opcode != SpvOpConstantComposite ||
                count_plain_operands(state, words, size) == size - FIRST_OPERAND)) {
        spvb_map_set(state->arena, &state->facts, words[2], PLAIN);
    }
}

static bool needs_disguise(disguiser *state, const uint32_t *words, uint32_t size)
{
    uint32_t opcode = words[0] & SpvOpCodeMask;
    uint32_t types = is_division(opcode) ? SHORT_VECTOR : WORD_VECTOR;

    if (!(is_division(opcode) || misreads_null_lanes(opcode)) || size <= FIRST_OPERAND ||
        size >= DISGUISE_SIZE || !has_fact(state, words[1], types)) {
        return false;
    }
    uint32_t plain_count = count_plain_operands(state, words, size);
    if (plain_count == size - FIRST_OPERAND) {
        spvb_map_set(state->arena, &state->facts, words[2], PLAIN);
        state->leaves_folds = true;
        return false;
    }
    return !is_division(opcode) || plain_count == 0;
}

static void append(spvb_arena *arena, spvb_word_array *array, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        SPVB_PUSH(arena, array, words[i]);
    }
}

static void declare(disguiser *state, SpvOp opcode, uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t words[] = {4U << SpvWordCountShift | opcode, first, second, third};

    append(state->arena, &state->declarations, words, SPVB_COUNT_OF(words));
}

static uint32_t marker_of(disguiser *state, uint32_t opcode)
{
    uint32_t marker = spvb_map_get(&state->markers, opcode);

    if (!state->marker_type) {
        state->marker_type = state->bound++;
        declare(state, SpvOpTypeInt, state->marker_type, MARKER_BITS, 0);
    }
    if (!marker) {
        marker = state->bound++;
        declare(state, SpvOpConstant, state->marker_type, marker, opcode);
        spvb_map_set(state->arena, &state->markers, opcode, marker);
    }
    return marker;
}

static void add_disguised(disguiser *state, const uint32_t *words, uint32_t size)
{
    uint32_t marker = marker_of(state, words[0] & SpvOpCodeMask);

    SPVB_PUSH(state->arena, &state->functions,
              DISGUISE_SIZE << SpvWordCountShift | SpvOpBitFieldInsert);
    for (uint32_t i = 1; i < DISGUISE_SIZE; i++) {
        SPVB_PUSH(state->arena, &state->functions, i < size ? words[i] : marker);
    }
}

spvb_words spvb_glue_disguise(spvb_glue *glue, spvb_words words, bool *leaves_folds)
{
    disguiser state = {.arena = &glue->arena};
    uint32_t size = 0;

    *leaves_folds = false;
    if (words.count < SPVB_GLUE_HEADER_WORDS) {
        return words;
    }
    state.bound = words.data[SPVB_GLUE_BOUND_WORD];
    append(state.arena, &state.declarations, words.data, SPVB_GLUE_HEADER_WORDS);
    for (size_t at = SPVB_GLUE_HEADER_WORDS; at < words.count; at += size) {
        const uint32_t *instruction = words.data + at;

        size = instruction[0] >> SpvWordCountShift;
        if (!size || size > words.count - at) {
            return words;
        }
        if (!state.functions.count && (instruction[0] & SpvOpCodeMask) != SpvOpFunction) {
            note_declaration(&state, instruction, size);
            append(state.arena, &state.declarations, instruction, size);
        } else if (needs_disguise(&state, instruction, size)) {
            add_disguised(&state, instruction, size);
        } else {
            append(state.arena, &state.functions, instruction, size);
        }
    }
    append(state.arena, &state.declarations, state.functions.items, state.functions.count);
    if (glue->status != SPVB_OK) {
        return words;
    }
    state.declarations.items[SPVB_GLUE_BOUND_WORD] = state.bound;
    *leaves_folds = state.leaves_folds;
    return (spvb_words){state.declarations.items, state.declarations.count};
}

bool spvb_glue_unmask(spvb_arena *arena, spvb_map *markers, uint32_t *instruction)
{
    uint32_t opcode = instruction[0] & SpvOpCodeMask;

    if (opcode == SpvOpTypeInt && instruction[2] == MARKER_BITS) {
        spvb_map_set(arena, markers, instruction[1], SpvOpTypeInt);
        return false;
    }
    if (opcode == SpvOpConstant && spvb_map_get(markers, instruction[1])) {
        spvb_map_set(arena, markers, instruction[2], instruction[FIRST_OPERAND]);
        return false;
    }
    for (uint32_t i = FIRST_OPERAND; opcode == SpvOpBitFieldInsert && i < DISGUISE_SIZE; i++) {
        uint32_t true_opcode = spvb_map_get(markers, instruction[i]);

        if (true_opcode) {
            instruction[0] = i << SpvWordCountShift | true_opcode;
            break;
        }
    }
    return true;
}
