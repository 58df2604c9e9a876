/* The pass `scalars`. steps.h lists its steps.
 *
 * Rules (2.16.1, and those of each instruction): a bool is no integer, an integer has 8, 16, 32 or
 * 64 bits, a conversion changes the width, and a shader has none of a kernel's maths. Code that
 * breaks them gets the meaning that it has in LLVM, or in OpenCL.
 * Needs: unique types, blocks in order, and only matrices of floats.
 * Keeps: blocks and their order.
 * Leaves to later passes: conversions of bools, wide vectors, selects of vectors by a scalar. */
#include "builder/values/values.h"
#include "postprocess/extensions.h"
#include "postprocess/scalars/steps.h"

static bool is_usual_width(uint32_t bits)
{
    return bits == 8 || bits == 16 || bits == 32 || bits == 64;
}

static bool keeps_width(const spvb_pass *pass, uint32_t bits)
{
    return !spvb_is_for_graphics(pass->module) &&
           ((spvb_declares_capability(pass, SpvCapabilityArbitraryPrecisionIntegersINTEL) &&
             !spvb_denies_extension(pass, "SPV_INTEL_arbitrary_precision_integers")) ||
            (bits == 4 && spvb_declares_capability(pass, SpvCapabilityInt4TypeINTEL)));
}

bool spvb_is_odd(const spvb_pass *pass, spvb_shape shape)
{
    return (shape.kind & SPVB_INTEGER) && !is_usual_width(shape.bits) &&
           !keeps_width(pass, shape.bits);
}

spvb_shape spvb_lanes_shape(const spvb_module *module, spvb_id type)
{
    if (spvb_opcode_of(module, type) != SpvOpTypeVectorIdEXT) {
        return spvb_shape_of(module, type);
    }
    spvb_shape shape = spvb_shape_of(module, spvb_part_type(module, type, 0));

    shape.lanes = spvb_part_count(module, type);
    return shape.lanes ? shape : (spvb_shape){0};
}

spvb_id spvb_integers_like(spvb_module *module, spvb_shape shape, uint32_t bits, bool is_signed)
{
    shape.scalar = spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(bits, is_signed));
    return spvb_shape_type(module, shape);
}

/* Sets of widths. */
enum {
    NARROW = 1 << 0,
    ODD = 1 << 1,
};

/* Refuses a width that has no lowering. A float with an encoding has the width of that. */
static unsigned classify_width(spvb_pass *pass, const spvb_instruction *type)
{
    uint32_t bits = type->operands[0];
    bool is_float = type->opcode == SpvOpTypeFloat;

    if (is_float && type->count > 1) {
        return 0;
    }
    if (is_usual_width(bits) && !(is_float && bits == 8)) {
        return bits < 32 ? NARROW : 0;
    }
    if (is_float) {
        spvb_refuse(pass, type, "has a width of %u bits; use a float of 16, 32 or 64", bits);
    }
    if (keeps_width(pass, bits)) {
        return 0;
    }
    if (!bits || bits > 64) {
        spvb_refuse(pass, type, "has a width of %u bits; use integers of 1 to 64", bits);
    }
    return ODD;
}

static unsigned find_widths(spvb_pass *pass)
{
    unsigned widths = 0;

    SPVB_EACH (pass->module, SPVB_SECTION_GLOBALS, type) {
        if (type->opcode == SpvOpTypeInt || type->opcode == SpvOpTypeFloat) {
            widths |= classify_width(pass, type);
        }
    }
    return widths;
}

static void remove_idle_conversion(void *state, spvb_instruction *instruction)
{
    spvb_pass *pass = state;
    spvb_module *module = pass->module;
    spvb_operation conversion = spvb_operation_of(module, instruction);

    if (conversion.opcode < SpvOpUConvert || conversion.opcode > SpvOpFConvert) {
        return;
    }
    spvb_id value = conversion.operands.data[0];
    spvb_id type = conversion.type;
    spvb_shape to = spvb_lanes_shape(module, type);
    spvb_shape from = spvb_value_shape(module, value);
    bool are_integers = (to.kind & SPVB_INTEGER) && (from.kind & SPVB_INTEGER);

    if (!to.bits || to.bits != from.bits || (!are_integers && to.scalar != from.scalar)) {
        return;
    }
    spvb_lowering lowering = spvb_start_lowering(pass, instruction);
    if (spvb_value_type(module, value) != type) {
        value = spvb_lowered_code(&lowering, SpvOpBitcast, type, SPVB_WORDS(value));
    }
    spvb_finish_lowering(&lowering, value, "conversions removed");
}

/* A step reads the types of all values, so those that the one before replaced must be gone. */
static void run_step(spvb_pass *pass, void (*step)(spvb_pass *pass))
{
    step(pass);
    if (pass->changes.count) {
        spvb_work_on(pass->module, NULL);
        spvb_apply_edits(pass->module);
    }
}

static void remove_idle_conversions(spvb_pass *pass)
{
    spvb_rewrite_each(pass,
                      SPVB_WORDS(SpvOpUConvert, SpvOpSConvert, SpvOpFConvert, SpvOpSpecConstantOp),
                      remove_idle_conversion, pass);
}

void spvb_pass_scalars(spvb_pass *pass)
{
    unsigned widths = find_widths(pass);

    run_step(pass, spvb_lower_kernel_operations);
    run_step(pass, spvb_lower_bit_operations);
    run_step(pass, spvb_lower_bitcasts);
    run_step(pass, spvb_repair_bools);
    /* A formula takes a bool as an integer of one bit. */
    widths = pass->changes.count ? find_widths(pass) : widths;
    if (widths & ODD) {
        run_step(pass, spvb_promote_odd_widths);
    }
    run_step(pass, remove_idle_conversions);
    /* The steps give an OpSpecConstantOp whatever opcode they would give code. */
    if (pass->changes.count) {
        run_step(pass, spvb_pass_spec_constants);
    }
    if (widths & NARROW) {
        spvb_widen_narrow_constants(pass);
    }
    if (spvb_is_kernel(pass->module) && !spvb_is_for_graphics(pass->module)) {
        spvb_drop_signedness(pass);
    }
}
