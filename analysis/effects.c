/* Looks up effects in the generated tables. */
#include "analysis/effects.h"

#include "builder/core/operands.h"
#include "builder/core/query.h"

/* Defines opcode_effects, in the order of spvb_grammar_entries, and glsl_effects, by number. */
#include "analysis/effects.inc"

unsigned spvb_opcode_effects(uint32_t opcode)
{
    const spvb_grammar_entry *entry = spvb_grammar_opcode(opcode);

    return entry ? opcode_effects[entry - spvb_grammar_entries] : SPVB_ALL_EFFECTS;
}

unsigned spvb_effects_of(const spvb_module *module, const spvb_instruction *instruction)
{
    const uint32_t *operands = instruction->operands;
    unsigned effects = spvb_opcode_effects(
        instruction->opcode == SpvOpSpecConstantOp ? operands[0] : instruction->opcode);

    if (spvb_set_of(module, instruction) == SPVB_SET_GLSL &&
        operands[1] < SPVB_COUNT_OF(glsl_effects)) {
        effects = glsl_effects[operands[1]];
    }
    /* A cooperative matrix is spread over the invocations of its scope. */
    SpvOp type = spvb_opcode_of(module, instruction->type);
    bool is_spread = type == SpvOpTypeCooperativeMatrixKHR || type == SpvOpTypeCooperativeMatrixNV;
    return is_spread ? effects | SPVB_IS_CONVERGENT : effects;
}
