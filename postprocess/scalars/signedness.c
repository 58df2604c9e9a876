/* A kernel's integer types have no sign (2.16.3): its opcodes alone say how to read the bits. So
 * each signed type becomes the unsigned one. */
#include "postprocess/scalars/steps.h"

/* A literal that is narrower than a word has copies of its sign above it, or else zeros. */
static void drop_sign_bits(const spvb_module *module, spvb_id type, uint32_t *literal)
{
    spvb_shape shape = spvb_shape_of(module, type);

    if (shape.kind == SPVB_SIGNED && shape.bits < 32) {
        *literal &= (UINT32_C(1) << shape.bits) - 1;
    }
}

static void rewrite_literals(void *state, spvb_instruction *instruction)
{
    spvb_module *module = ((spvb_pass *)state)->module;

    SPVB_EACH_OPERAND (module, instruction, operand) {
        if (operand.kind == SPVB_KIND_NUMBER) {
            drop_sign_bits(module, instruction->type, operand.word);
            spvb_register(module, instruction);
        } else if (operand.kind == SPVB_KIND_CASE) {
            drop_sign_bits(module, spvb_value_type(module, instruction->operands[0]), operand.word);
        }
    }
}

static void drop_idle_cast(void *state, spvb_instruction *cast)
{
    spvb_module *module = ((spvb_pass *)state)->module;

    if (spvb_value_type(module, cast->operands[0]) == cast->type) {
        spvb_replace(module, cast, cast->operands[0]);
    }
}

static bool is_signed_type(const spvb_instruction *type)
{
    return type->opcode == SpvOpTypeInt && type->operands[1];
}

void spvb_drop_signedness(spvb_pass *pass)
{
    spvb_module *module = pass->module;
    bool has_any = false;

    SPVB_EACH (module, SPVB_SECTION_GLOBALS, type) {
        has_any |= is_signed_type(type);
    }
    if (!has_any) {
        return;
    }
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpConstant, SpvOpSpecConstant, SpvOpSwitch),
                      rewrite_literals, pass);
    SPVB_EACH (module, SPVB_SECTION_GLOBALS, type) {
        if (is_signed_type(type)) {
            type->operands[1] = 0;
            spvb_note_change(pass, "types made unsigned");
        }
    }
    spvb_pass_types(pass);
    spvb_apply_edits(module);
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpBitcast), drop_idle_cast, pass);
}
