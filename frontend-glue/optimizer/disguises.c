/* Hides from the optimizer of SPIRV-Tools 2026.2 the instructions that it folds wrongly.
 *
 * An operation on vectors passes for an OpBitFieldInsert, which also works lane by lane and has no
 * side effects, but is never folded. Its spare operands are a marker: a constant that holds the
 * true opcode, of an integer type that no shader can have. Operations that are safe to fold stay.
 *
 * Folding a lane that is extracted from an OpCopyLogical crashes (KhronosGroup/SPIRV-Tools#6712).
 * So a copy passes for an instruction of its form that has no folding rule, which only a kernel can
 * have. A module that has that instruction or that type itself goes without the disguise. */
#include "frontend-glue/optimizer/workarounds.h"

enum {
    MARKER_BITS = 31,
    /* After the opcode, the type and the result. */
    FIRST_OPERAND = 3,
    DISGUISE_SIZE = FIRST_OPERAND + 4,
    DISGUISED_COPY = SpvOpSatConvertSToU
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

typedef struct survey {
    spvb_arena *arena;
    spvb_map facts;
    const uint32_t *first_function;
    /* The operations and copies to hide, in their order. */
    SPVB_ARRAY(const uint32_t *) hazards;
    bool has_safe_folds;
    bool has_marker_type;
    bool has_disguised_copy;
} survey;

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

static bool is_integer_type(const uint32_t *instruction, uint32_t bits)
{
    return *instruction == spvb_binary_first_word(SpvOpTypeInt, 4) && instruction[2] == bits;
}

static bool has_fact(const survey *found, uint32_t id, uint32_t fact)
{
    return spvb_map_get(&found->facts, id) & fact;
}

static uint32_t count_plain_operands(const survey *found, const uint32_t *instruction)
{
    uint32_t count = 0;

    for (uint32_t i = FIRST_OPERAND; i < spvb_binary_size(instruction); i++) {
        count += has_fact(found, instruction[i], PLAIN);
    }
    return count;
}

static void note_declaration(survey *found, const uint32_t *instruction)
{
    uint32_t opcode = spvb_binary_opcode(instruction);
    uint32_t size = spvb_binary_size(instruction);

    found->has_marker_type |= is_integer_type(instruction, MARKER_BITS);
    if ((opcode == SpvOpTypeBool && size == 2) || is_integer_type(instruction, 32)) {
        spvb_map_set(found->arena, &found->facts, instruction[1], WORD);
    } else if (opcode == SpvOpTypeVector && size == 4) {
        spvb_map_set(found->arena, &found->facts, instruction[1],
                     (has_fact(found, instruction[2], WORD) ? WORD_VECTOR : 0) |
                         (instruction[3] < 4 ? SHORT_VECTOR : 0));
    } else if (opcode >= SpvOpConstantTrue && opcode <= SpvOpConstantComposite &&
               size >= FIRST_OPERAND &&
               (opcode != SpvOpConstantComposite ||
                count_plain_operands(found, instruction) == size - FIRST_OPERAND)) {
        spvb_map_set(found->arena, &found->facts, instruction[2], PLAIN);
    }
}

static void note_operation(survey *found, const uint32_t *instruction)
{
    uint32_t opcode = spvb_binary_opcode(instruction);
    uint32_t size = spvb_binary_size(instruction);
    uint32_t types = is_division(opcode) ? SHORT_VECTOR : WORD_VECTOR;

    if (!(is_division(opcode) || misreads_null_lanes(opcode)) || size <= FIRST_OPERAND ||
        size >= DISGUISE_SIZE || !has_fact(found, instruction[1], types)) {
        return;
    }
    uint32_t plain_count = count_plain_operands(found, instruction);
    if (plain_count == size - FIRST_OPERAND) {
        spvb_map_set(found->arena, &found->facts, instruction[2], PLAIN);
        found->has_safe_folds = true;
    } else if (!is_division(opcode) || plain_count == 0) {
        SPVB_PUSH(found->arena, &found->hazards, instruction);
    }
}

static survey take_survey(spvb_arena *arena, spvb_words words)
{
    survey found = {.arena = arena};

    SPVB_EACH_IN_BINARY (words, instruction) {
        uint32_t opcode = spvb_binary_opcode(instruction);

        found.has_disguised_copy |= opcode == DISGUISED_COPY;
        if (!found.first_function) {
            found.first_function = opcode == SpvOpFunction ? instruction : NULL;
            note_declaration(&found, instruction);
        } else if (opcode == SpvOpCopyLogical) {
            SPVB_PUSH(arena, &found.hazards, instruction);
        } else {
            note_operation(&found, instruction);
        }
    }
    return found;
}

bool spvb_glue_has_safe_folds(spvb_arena *arena, spvb_words words)
{
    return take_survey(arena, words).has_safe_folds;
}

static uint32_t declare_marker_type(spvb_patch *patch)
{
    uint32_t type = spvb_patch_new_id(patch);
    const uint32_t words[] = {spvb_binary_first_word(SpvOpTypeInt, 4), type, MARKER_BITS, 0};

    spvb_patch_add(patch, words, SPVB_COUNT_OF(words));
    return type;
}

/* Returns the marker for each opcode that needs one. */
static spvb_map declare_markers(spvb_patch *patch, const survey *found)
{
    spvb_map markers = {0};
    uint32_t type = 0;

    for (uint32_t i = 0; i < found->hazards.count; i++) {
        uint32_t opcode = spvb_binary_opcode(found->hazards.items[i]);

        if (opcode != SpvOpCopyLogical && !spvb_map_get(&markers, opcode)) {
            spvb_patch_before(patch, found->first_function);
            type = type ? type : declare_marker_type(patch);
            uint32_t marker = spvb_patch_new_id(patch);
            const uint32_t words[] = {spvb_binary_first_word(SpvOpConstant, 4), type, marker,
                                      opcode};
            spvb_patch_add(patch, words, SPVB_COUNT_OF(words));
            spvb_map_set(patch->arena, &markers, opcode, marker);
        }
    }
    return markers;
}

/* Gives the instruction another opcode, and fills it up to `size` with the marker. */
static void pass_off(spvb_patch *patch, const uint32_t *instruction, uint32_t opcode, uint32_t size,
                     uint32_t marker)
{
    uint32_t first_word = spvb_binary_first_word(opcode, size);

    spvb_patch_replace(patch, instruction);
    spvb_patch_add(patch, &first_word, 1);
    for (uint32_t i = 1; i < size; i++) {
        spvb_patch_add(patch, i < spvb_binary_size(instruction) ? &instruction[i] : &marker, 1);
    }
}

spvb_words spvb_glue_disguise(spvb_arena *arena, spvb_words words, spvb_disguises *worn)
{
    survey found = take_survey(arena, words);
    spvb_patch patch = {.arena = arena, .source = words};
    spvb_map markers = found.has_marker_type ? (spvb_map){0} : declare_markers(&patch, &found);

    *worn = (spvb_disguises){.hides_operations = markers.count != 0};
    for (uint32_t i = 0; i < found.hazards.count; i++) {
        const uint32_t *hazard = found.hazards.items[i];
        uint32_t marker = spvb_map_get(&markers, spvb_binary_opcode(hazard));

        if (marker) {
            pass_off(&patch, hazard, SpvOpBitFieldInsert, DISGUISE_SIZE, marker);
        } else if (spvb_binary_opcode(hazard) == SpvOpCopyLogical && !found.has_disguised_copy) {
            pass_off(&patch, hazard, DISGUISED_COPY, spvb_binary_size(hazard), 0);
            worn->hides_copies = true;
        }
    }
    return spvb_patch_finish(&patch);
}

static bool unmask_operation(spvb_arena *arena, spvb_map *markers, uint32_t *instruction)
{
    uint32_t opcode = spvb_binary_opcode(instruction);

    if (is_integer_type(instruction, MARKER_BITS)) {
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
            *instruction = spvb_binary_first_word(true_opcode, i);
            break;
        }
    }
    return true;
}

bool spvb_glue_unmask(spvb_arena *arena, spvb_disguises *worn, uint32_t *instruction)
{
    if (worn->hides_copies && spvb_binary_opcode(instruction) == DISGUISED_COPY) {
        *instruction = spvb_binary_first_word(SpvOpCopyLogical, spvb_binary_size(instruction));
    }
    return !worn->hides_operations || unmask_operation(arena, &worn->markers, instruction);
}
