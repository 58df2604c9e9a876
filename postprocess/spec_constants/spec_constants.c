/* The pass `spec-constants`.
 *
 * Rule (OpConstantComposite, OpSpecConstantOp): a constant is made of constants alone, a plain one
 * of plain ones, and OpSpecConstantOp has few opcodes, fewer still in a shader. A constant that
 * breaks this stays a constant if it can, since types may depend on it, and else becomes code.
 * Needs: unique types, blocks in order.
 * Keeps: blocks and their order.
 * Leaves to later passes: selects of any type, conversions of bools and to the same width. */
#include "analysis/constants.h"
#include "postprocess/spec_constants/steps.h"

const bool *spvb_find_globals(spvb_pass *pass)
{
    bool *is_global = SPVB_ID_TABLE(pass, bool);

    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, each) {
        is_global[each->result] = true;
    }
    return is_global;
}

static void promote_composite(spvb_pass *pass, spvb_instruction *composite, SpvOp specialized)
{
    spvb_module *module = pass->module;

    spvb_apply_replacements(module, composite);
    for (uint32_t i = 0; i < composite->count; i++) {
        if (spvb_when_known(module, composite->operands[i]) == SPVB_KNOWN_WHEN_SPECIALIZED) {
            spvb_rewrite(module, composite, specialized, composite->type, spvb_words_of(composite));
            spvb_note_change(pass, "composites made specializable");
            return;
        }
    }
}

/* glslang puts SpecId on an expression for `layout(constant_id = 1) const int b = a + 1`. The host
 * can only set a plain specialization constant, so the expression gives that its default. */
static void take_as_default(spvb_pass *pass, spvb_evaluator *defaults, spvb_instruction *constant)
{
    spvb_constant value;

    if (!spvb_value_of(defaults, constant->result, &value) || value.shape.lanes) {
        spvb_refuse(pass, constant, "has a SpecId, so it must be a scalar with a known default");
    }
    const uint32_t words[] = {(uint32_t)value.lanes[0], (uint32_t)(value.lanes[0] >> 32)};
    SpvOp of_bool = words[0] ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;

    spvb_rewrite(pass->module, constant, value.shape.bits ? SpvOpSpecConstant : of_bool,
                 constant->type, (spvb_words){words, (value.shape.bits + 31) / 32});
    spvb_note_change(pass, "defaults computed");
}

static void repair_constants(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    spvb_evaluator defaults = {.module = module, .arena = &pass->scratch, .takes_defaults = true};

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, each) {
        if (each->opcode == SpvOpConstantComposite) {
            promote_composite(pass, each, SpvOpSpecConstantComposite);
        } else if (each->opcode == SpvOpConstantCompositeReplicateEXT) {
            promote_composite(pass, each, SpvOpSpecConstantCompositeReplicateEXT);
        } else if (each->opcode != SpvOpSpecConstantOp) {
            continue;
        } else if (spvb_has_decoration(module, each->result, SPVB_NO_MEMBER, SpvDecorationSpecId)) {
            spvb_apply_replacements(module, each);
            take_as_default(pass, &defaults, each);
        } else if (!spvb_has_legal_opcode(pass, each)) {
            spvb_expand_constant(pass, each);
        }
    }
}

static bool has_spec_constants(const spvb_module *module)
{
    for (SpvOp opcode = SpvOpSpecConstantTrue; opcode <= SpvOpSpecConstantOp; opcode++) {
        if (spvb_has_seen(module, opcode)) {
            return true;
        }
    }
    return false;
}

void spvb_pass_spec_constants(spvb_pass *pass)
{
    if (!has_spec_constants(pass->module)) {
        return;
    }
    spvb_hoist_constant_code(pass);
    spvb_apply_edits(pass->module);
    repair_constants(pass);
    spvb_apply_edits(pass->module);
    spvb_sink_illegal_constants(pass);
}
