/* The part of the pass `pointers` for addresses in PhysicalStorageBuffer. They need no tracing, but
 * SPIR-V has no null among them, does not compare them, and converts them only at 64 bits. */
#include "builder/types/types.h"
#include "builder/values/values.h"
#include "postprocess/tracing/tracing.h"

static const char change[] = "uses of addresses rewritten";

static spvb_id pair_type(spvb_module *module)
{
    return spvb_shape_type(module, (spvb_shape){.scalar = spvb_word_type(module), .lanes = 2});
}

static bool is_narrow(const spvb_module *module, spvb_id type)
{
    spvb_shape shape = spvb_shape_of(module, type);

    return (shape.kind & SPVB_INTEGER) && !shape.lanes && shape.bits < 64;
}

/* Each of these gives the value that takes the instruction's place, or SPVB_NO_ID if it stays. The
 * pass `scalars` removes a conversion to the same width. */

static spvb_id from_integer(spvb_module *module, const spvb_instruction *cast)
{
    spvb_id word = spvb_word_type(module);

    if (!spvb_is_address(module, cast->type) ||
        !is_narrow(module, spvb_value_type(module, cast->operands[0]))) {
        return SPVB_NO_ID;
    }
    spvb_id low = spvb_code(module, SpvOpUConvert, word, SPVB_WORDS(cast->operands[0]));
    spvb_id high = spvb_word_constant(module, 0);
    spvb_id pair =
        spvb_code(module, SpvOpCompositeConstruct, pair_type(module), SPVB_WORDS(low, high));
    return spvb_code(module, SpvOpBitcast, cast->type, SPVB_WORDS(pair));
}

static spvb_id to_integer(spvb_module *module, const spvb_instruction *cast)
{
    if (!is_narrow(module, cast->type)) {
        return SPVB_NO_ID;
    }
    spvb_id pair =
        spvb_code(module, SpvOpBitcast, pair_type(module), SPVB_WORDS(cast->operands[0]));
    spvb_id low =
        spvb_code(module, SpvOpCompositeExtract, spvb_word_type(module), SPVB_WORDS(pair, 0));
    return spvb_code(module, SpvOpSConvert, cast->type, SPVB_WORDS(low));
}

static spvb_id lower_use(spvb_pass *pass, const spvb_instruction *use)
{
    spvb_module *module = pass->module;
    spvb_id type = spvb_value_type(module, use->operands[0]);

    if (!spvb_is_address(module, type)) {
        return SPVB_NO_ID;
    }
    switch (use->opcode) {
    case SpvOpConvertPtrToU:
        return to_integer(module, use);
    case SpvOpPtrAccessChain:
        if (!spvb_has_decoration(module, type, SPVB_NO_MEMBER, SpvDecorationArrayStrideIdEXT) &&
            !spvb_add_pointer_stride(module, type)) {
            spvb_refuse(pass, use, "steps an address; give its type an ArrayStride");
        }
        return SPVB_NO_ID;
    case SpvOpPtrDiff:
        spvb_refuse(pass, use, "subtracts addresses; convert them to integers first");
    default:
        return spvb_compare_pointers(module,
                                     use->opcode == SpvOpPtrEqual ? SpvOpIEqual : SpvOpINotEqual,
                                     use->operands[0], use->operands[1]);
    }
}

static void rewrite(void *state, spvb_instruction *instruction)
{
    spvb_pass *pass = state;
    spvb_module *module = pass->module;
    spvb_id value = SPVB_NO_ID;

    if (instruction->opcode == SpvOpConstantNull) {
        value = spvb_holds(module, instruction->type, SPVB_HOLDS_ADDRESS)
                    ? spvb_null_of(module, instruction->type)
                    : SPVB_NO_ID;
    } else {
        value = instruction->opcode == SpvOpConvertUToPtr ? from_integer(module, instruction)
                                                          : lower_use(pass, instruction);
    }
    if (value) {
        spvb_replace(module, instruction, value);
        spvb_note_change(pass, change);
    }
}

void spvb_legalize_addresses(spvb_pass *pass)
{
    uint32_t kinds_of_change = pass->changes.count;

    if (spvb_section_end(pass->module, SPVB_SECTION_MEMORY_MODEL)->operands[0] !=
        SpvAddressingModelPhysicalStorageBuffer64) {
        return;
    }
    spvb_rewrite_each(pass,
                      SPVB_WORDS(SpvOpConstantNull, SpvOpConvertUToPtr, SpvOpConvertPtrToU,
                                 SpvOpPtrAccessChain, SpvOpPtrEqual, SpvOpPtrNotEqual,
                                 SpvOpPtrDiff),
                      rewrite, pass);
    /* The null address is a constant that only code can compute. */
    if (pass->changes.count > kinds_of_change) {
        spvb_work_on(pass->module, NULL);
        spvb_apply_edits(pass->module);
        spvb_pass_spec_constants(pass);
        spvb_apply_edits(pass->module);
    }
}
