/* The guards take the shape of what they guard, be it a wide vector or a matrix. Later passes make
 * them legal along with it. */
#include "postprocess/freeze/guards.h"

#include <float.h>

typedef struct guard {
    spvb_pass *pass;
    spvb_module *module;
    spvb_shape shape; /* Of the result. */
} guard;

static spvb_id type_like_result(const guard *at, spvb_id scalar)
{
    return spvb_shape_type(
        at->module,
        (spvb_shape){.scalar = scalar, .lanes = at->shape.lanes, .columns = at->shape.columns});
}

static spvb_id repeat(const guard *at, spvb_id type, spvb_id part, uint32_t count)
{
    spvb_id *parts = SPVB_NEW(&at->pass->scratch, spvb_id, count);

    for (uint32_t i = 0; i < count; i++) {
        parts[i] = part;
    }
    return spvb_declare(at->module, SpvOpConstantComposite, type, (spvb_words){parts, count});
}

/* The constant of the result's shape with these bits in every element. */
static spvb_id constant(const guard *at, spvb_id scalar, uint64_t bits)
{
    spvb_shape column = {.scalar = scalar, .lanes = at->shape.lanes};
    spvb_id value = spvb_scalar_constant(at->module, scalar, bits);

    if (at->shape.lanes) {
        value = repeat(at, spvb_shape_type(at->module, column), value, at->shape.lanes);
    }
    if (at->shape.columns) {
        value = repeat(at, type_like_result(at, scalar), value, at->shape.columns);
    }
    return value;
}

static spvb_id test(const guard *at, SpvOp opcode, spvb_id left, spvb_id right)
{
    spvb_id bool_type = spvb_bool_type(at->module);

    return spvb_code(at->module, opcode, type_like_result(at, bool_type), SPVB_WORDS(left, right));
}

static spvb_id choose(const guard *at, spvb_id scalar, spvb_id condition, spvb_id if_true,
                      spvb_id if_false)
{
    return spvb_code(at->module, SpvOpSelect, type_like_result(at, scalar),
                     SPVB_WORDS(condition, if_true, if_false));
}

static spvb_shape shape_to_guard(spvb_pass *pass, const spvb_instruction *instruction,
                                 spvb_id value)
{
    spvb_shape shape = spvb_shape_of(pass->module, spvb_value_type(pass->module, value));

    if (!shape.kind || shape.bits > 64 || shape.lanes >= SPVB_LIMIT_INSTRUCTION_WORDS ||
        shape.columns >= SPVB_LIMIT_INSTRUCTION_WORDS) {
        spvb_refuse(pass, instruction,
                    "relies on ArithmeticPoisonKHR, and cannot be guarded for this type; allow "
                    "SPV_KHR_poison_freeze");
    }
    return shape;
}

static void guard_division(void *pass, spvb_instruction *division)
{
    guard at = {pass, ((spvb_pass *)pass)->module,
                shape_to_guard(pass, division, division->result)};
    spvb_id dividend = division->operands[0];
    spvb_id divisor = division->operands[1];
    spvb_shape above = shape_to_guard(pass, division, dividend);
    spvb_id scalar = shape_to_guard(pass, division, divisor).scalar;
    spvb_id is_bad = test(&at, SpvOpIEqual, divisor, constant(&at, scalar, 0));

    if (division->opcode != SpvOpUDiv && division->opcode != SpvOpUMod) {
        uint64_t smallest = (UINT64_C(1) << (above.bits + 63) % 64);
        spvb_id is_smallest =
            test(&at, SpvOpIEqual, dividend, constant(&at, above.scalar, smallest));
        spvb_id negates = test(&at, SpvOpIEqual, divisor, constant(&at, scalar, UINT64_MAX));
        is_bad =
            test(&at, SpvOpLogicalOr, is_bad, test(&at, SpvOpLogicalAnd, is_smallest, negates));
    }
    division->operands[1] = choose(&at, scalar, is_bad, constant(&at, scalar, 1), divisor);
    spvb_note_change(pass, "divisions guarded");
}

static uint32_t precision_of(uint32_t float_bits)
{
    if (float_bits == 16) {
        return 11;
    }
    return float_bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG;
}

/* Truncation brings all above the smallest integer minus one into range. Where that bound is no
 * float, the smallest integer is the next one up, unless it is no float either. */
static spvb_id is_in_range(const guard *at, spvb_id value, spvb_shape from, bool is_signed)
{
    enum {
        HALF_EXPONENT_LIMIT = 16
    };
    uint32_t bits = at->shape.bits;
    double half_range = (double)(UINT64_C(1) << (bits - 1));
    bool is_bound_exact = bits <= precision_of(from.bits);
    bool is_bound_infinite = from.bits == 16 && bits > HALF_EXPONENT_LIMIT;
    bool excludes_low = !is_signed || is_bound_exact || is_bound_infinite;
    double low = (is_signed ? -half_range : 0) - excludes_low;
    double high = is_signed ? half_range : 2 * half_range;

    spvb_id is_above = test(at, excludes_low ? SpvOpFOrdGreaterThan : SpvOpFOrdGreaterThanEqual,
                            value, constant(at, from.scalar, spvb_float_bits(low, from.bits)));
    spvb_id is_below = test(at, SpvOpFOrdLessThan, value,
                            constant(at, from.scalar, spvb_float_bits(high, from.bits)));
    return test(at, SpvOpLogicalAnd, is_above, is_below);
}

static void guard_conversion(void *pass, spvb_instruction *conversion)
{
    spvb_module *module = ((spvb_pass *)pass)->module;
    guard at = {pass, module, shape_to_guard(pass, conversion, conversion->result)};
    spvb_id value = conversion->operands[0];
    spvb_shape from = shape_to_guard(pass, conversion, value);

    if (!at.shape.bits || from.kind != SPVB_FLOAT ||
        spvb_has_decoration(module, conversion->result, SPVB_NO_MEMBER,
                            SpvDecorationSaturatedConversion)) {
        return;
    }
    /* A float with an encoding cannot be compared, but each of its values is a 32-bit float. */
    if (spvb_lookup(module, from.scalar)->count > 1) {
        from =
            spvb_shape_of(module, spvb_declare(module, SpvOpTypeFloat, SPVB_NO_ID, SPVB_WORDS(32)));
        value =
            spvb_code(module, SpvOpFConvert, type_like_result(&at, from.scalar), SPVB_WORDS(value));
    }
    spvb_id is_good = is_in_range(&at, value, from, conversion->opcode == SpvOpConvertFToS);
    conversion->operands[0] =
        choose(&at, from.scalar, is_good, value, constant(&at, from.scalar, 0));
    spvb_note_change(pass, "conversions guarded");
}

void spvb_guard_arithmetic(spvb_pass *pass)
{
    SPVB_EACH (pass->module, SPVB_SECTION_DECORATIONS, each) {
        if (each->opcode == SpvOpDecorate && (each->operands[1] == SpvDecorationNoSignedWrap ||
                                              each->operands[1] == SpvDecorationNoUnsignedWrap)) {
            spvb_unlink(pass->module, each);
            spvb_note_change(pass, "wrap decorations removed");
        }
    }
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpSDiv, SpvOpSRem, SpvOpSMod, SpvOpUDiv, SpvOpUMod),
                      guard_division, pass);
    spvb_rewrite_each(pass, SPVB_WORDS(SpvOpConvertFToS, SpvOpConvertFToU), guard_conversion, pass);
}
