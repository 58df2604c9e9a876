/* Reading an operation, and putting others in its place. */
#include "postprocess/operation.h"

#include <stdio.h>

spvb_operation spvb_operation_of(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_operation operation = {.opcode = instruction->opcode,
                                .type = instruction->type,
                                .operands = spvb_words_of(instruction),
                                .set = SPVB_KIND_OPCODE};

    if (instruction->opcode == SpvOpSpecConstantOp) {
        operation.opcode = instruction->operands[0];
        operation.operands = (spvb_words){instruction->operands + 1, instruction->count - 1U};
    }
    operation.number = operation.opcode;
    if (spvb_is_extended(instruction)) {
        operation.set = spvb_set_of(module, instruction);
        operation.number = instruction->operands[1];
    }
    return operation;
}

spvb_short_text spvb_wrapped_name(const spvb_module *module, const spvb_instruction *instruction)
{
    spvb_operation operation = spvb_operation_of(module, instruction);
    const spvb_grammar_entry *entry = spvb_grammar_find(operation.set, operation.number);
    spvb_short_text name = {""};

    if (entry && (operation.set != SPVB_KIND_OPCODE || operation.opcode != instruction->opcode)) {
        snprintf(name.text, sizeof name.text, "(%s) ", spvb_grammar_name(entry));
    }
    return name;
}

spvb_lowering spvb_start_lowering(spvb_pass *pass, spvb_instruction *instruction)
{
    spvb_module *module = pass->module;
    bool is_constant = spvb_opcode_has(instruction->opcode, SPVB_IS_CONSTANT);
    uint32_t first = spvb_is_extended(instruction) ? 2 : instruction->opcode == SpvOpSpecConstantOp;

    spvb_apply_replacements(module, instruction);
    spvb_work_on(module, instruction);
    if (is_constant) {
        module->cursor = NULL;
        /* New constants go to the end of the globals, and so have to be sorted. */
        module->has_pending_edits = true;
    }
    return (spvb_lowering){.pass = pass,
                           .module = module,
                           .current = instruction,
                           .operation = spvb_operation_of(module, instruction),
                           .arguments = instruction->operands + first,
                           .argument_count = instruction->count - first,
                           .is_constant = is_constant,
                           .first_new_id = module->definitions.count};
}

spvb_id spvb_lowered_code(spvb_lowering *lowering, SpvOp opcode, spvb_id type, spvb_words operands)
{
    spvb_module *module = lowering->module;

    if (!lowering->is_constant) {
        return spvb_code(module, opcode, type, operands);
    }
    const uint32_t first = opcode;
    const spvb_part parts[] = {{&first, 1, NULL}, {operands.data, operands.count, NULL}};
    spvb_id result = spvb_new_id(module);

    /* In front of the current one, so that a walk of the globals does not come to it. */
    spvb_insert_instruction(module, spvb_before(module, lowering->current), SpvOpSpecConstantOp,
                            type, result, spvb_pack(module, parts, SPVB_COUNT_OF(parts)));
    return result;
}

spvb_id spvb_repeat_operation(spvb_lowering *lowering, spvb_id type)
{
    return spvb_lowered_code(lowering, lowering->operation.opcode, type,
                             lowering->operation.operands);
}

static bool computes_floats(const spvb_module *module, const spvb_instruction *instruction)
{
    return spvb_shape_of(module, instruction->type).kind == SPVB_FLOAT &&
           (instruction->opcode == SpvOpExtInst ||
            (instruction->opcode >= SpvOpFNegate && instruction->opcode <= SpvOpDot));
}

static void hand_on(spvb_module *module, spvb_id from, spvb_id to, SpvDecoration decoration)
{
    if (spvb_has_decoration(module, from, SPVB_NO_MEMBER, decoration)) {
        spvb_add_decoration(module, to, SPVB_NO_MEMBER, decoration,
                            spvb_decoration_value(module, from, SPVB_NO_MEMBER, decoration, 0));
    }
}

/* Integers that hold the bits of a float, or a mask, must keep their precision. */
static void decorate_piece(spvb_module *module, spvb_id whole, const spvb_instruction *piece)
{
    hand_on(module, whole, piece->result, SpvDecorationNonUniform);
    if (computes_floats(module, piece)) {
        hand_on(module, whole, piece->result, SpvDecorationRelaxedPrecision);
        hand_on(module, whole, piece->result, SpvDecorationNoContraction);
        hand_on(module, whole, piece->result, SpvDecorationFPFastMathMode);
    }
}

/* Removes what was said of an operation, and is not true or not legal of the one that has its id.
 */
static void drop_operation_decorations(spvb_module *module, const spvb_instruction *successor)
{
    static const SpvDecoration of_operation[] = {
        SpvDecorationNoSignedWrap,        SpvDecorationNoUnsignedWrap, SpvDecorationFPRoundingMode,
        SpvDecorationSaturatedConversion, SpvDecorationFPFastMathMode, SpvDecorationNoContraction};

    for (size_t i = 0; i < SPVB_COUNT_OF(of_operation); i++) {
        spvb_remove_decoration(module, successor->result, SPVB_NO_MEMBER, of_operation[i]);
    }
}

static bool can_take_over(const spvb_lowering *lowering, const spvb_instruction *made)
{
    const spvb_module *module = lowering->module;

    if (made->result < lowering->first_new_id || made->type != lowering->current->type) {
        return false;
    }
    return lowering->is_constant ? made->result == module->definitions.count - 1 &&
                                       !spvb_opcode_has(made->opcode, SPVB_IS_INTERNED)
                                 : made == module->cursor;
}

void spvb_finish_lowering(spvb_lowering *lowering, spvb_id value, const char *change)
{
    spvb_module *module = lowering->module;
    spvb_instruction *current = lowering->current;
    spvb_instruction *made = spvb_lookup(module, value);

    for (spvb_id id = lowering->first_new_id; id < module->definitions.count; id++) {
        const spvb_instruction *piece = spvb_lookup(module, id);
        if (piece->type && !spvb_opcode_has(piece->opcode, SPVB_IS_CONSTANT)) {
            decorate_piece(module, current->result, piece);
        }
    }
    if (can_take_over(lowering, made)) {
        drop_operation_decorations(module, current);
        spvb_copy_decorations(module, value, current->result);
        spvb_rewrite(module, current, made->opcode, made->type, spvb_words_of(made));
        spvb_remove(module, made);
    } else {
        spvb_replace(module, current, value);
    }
    spvb_note_change(lowering->pass, change);
}
