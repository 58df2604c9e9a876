/* A walk over the operands of an instruction, which knows from the grammar what each word is:
 *
 *     SPVB_EACH_ID (module, instruction, operand) {
 *         *operand.word = renamed(*operand.word);
 *     }
 *
 * The result type and the result are fields of the instruction, not operands. */
#ifndef SPVB_BUILDER_CORE_OPERANDS_H
#define SPVB_BUILDER_CORE_OPERANDS_H

#include "builder/core/module.h"

/* An iterator over a list of kinds from the grammar. */
typedef struct spvb_kind_reader {
    const uint8_t *next;
    const uint8_t *repeat;
} spvb_kind_reader;

typedef struct spvb_operand {
    uint32_t *word;
    spvb_kind kind;
    uint32_t index;  /* Of `word`, among the operands. */
    uint32_t length; /* In words. */
    /* After the walk: whether the instruction ended where the grammar requires more. */
    bool is_missing;

    bool expects_parameters;
    const spvb_module *module;
    spvb_instruction *instruction;
    spvb_kind_reader operands;
    spvb_kind_reader parameters; /* Of the last enumerant. */
    spvb_kind mask_kind;
    uint32_t mask; /* The bits whose parameters are still to come. */
} spvb_operand;

/* The start of a walk, for spvb_next_operand or spvb_next_id. */
spvb_operand spvb_before_operands(const spvb_module *module, spvb_instruction *instruction);

/* Reads the operand at `index`, whatever its kind. */
bool spvb_read_operand(spvb_operand *operand);

/* Steps to the next operand. The two common cases are inline: a plain id, and the end of the
 * operands where the grammar expects it. */
static inline bool spvb_next_operand(spvb_operand *operand)
{
    spvb_kind due = *operand->operands.next;

    operand->index += operand->length;
    bool has_words = operand->index < operand->instruction->count;
    if (operand->expects_parameters || due != (has_words ? SPVB_KIND_ID : SPVB_KIND_END)) {
        return spvb_read_operand(operand);
    }
    operand->is_missing = false;
    if (has_words) {
        operand->operands.next++;
        operand->kind = SPVB_KIND_ID;
        operand->word = &operand->instruction->operands[operand->index];
        operand->length = 1;
    }
    return has_words;
}

static inline bool spvb_kind_is_id(spvb_kind kind)
{
    return kind >= SPVB_KIND_ID && kind <= SPVB_KIND_SEMANTICS_ID;
}

static inline bool spvb_next_id(spvb_operand *operand)
{
    while (spvb_next_operand(operand)) {
        if (spvb_kind_is_id(operand->kind)) {
            return true;
        }
    }
    return false;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `each` is the name of a variable. */
#define SPVB_EACH_OPERAND(module, instruction, each)                                               \
    for (spvb_operand each = spvb_before_operands(module, instruction); spvb_next_operand(&each);)

#define SPVB_EACH_ID(module, instruction, each)                                                    \
    for (spvb_operand each = spvb_before_operands(module, instruction); spvb_next_id(&each);)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool spvb_is_extended(const spvb_instruction *instruction)
{
    return instruction->opcode == SpvOpExtInst ||
           instruction->opcode == SpvOpExtInstWithForwardRefsKHR;
}

/* The set of an extended instruction. SPVB_KIND_UNKNOWN for an unknown set or another opcode. */
spvb_kind spvb_set_of(const spvb_module *module, const spvb_instruction *instruction);

/* Whether it changes no result, as spvb_set_is_debug_or_non_semantic says of its set. */
bool spvb_is_debug_or_non_semantic(const spvb_module *module, const spvb_instruction *instruction);

bool spvb_is_debug_info(const spvb_module *module, const spvb_instruction *instruction);

#endif
