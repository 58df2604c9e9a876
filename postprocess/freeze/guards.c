/* Guards against the undefined behaviour of divisions and conversions. See guards.h.
 *
 * A guard has the shape of what it guards, be that a wide vector or a matrix. Later passes make
 * both legal together. */
#include "postprocess/freeze/guards.h"

#include "analysis/numbers.h"

#include <float.h>
#include <spvb/types.h>
#include <spvb/values.h>

/* The shape of an operand or of the result. Refuses one that no constant can be written for. */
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

static spvb_id constant_like(spvb_module *module, spvb_id value, uint64_t number)
{
    return spvb_constant_uint(module, spvb_value_type(module, value), number);
}

static spvb_id equals(spvb_module *module, spvb_id value, uint64_t number)
{
    return spvb_equal(module, value, constant_like(module, value, number));
}

/* Divides by 1 in place of 0, and in place of -1 if the dividend is the smallest signed value. */
static void guard_division(void *state, spvb_instruction *division)
{
    spvb_pass *pass = state;
    spvb_module *module = pass->module;
    spvb_id dividend = division->operands[0];
    spvb_id divisor = division->operands[1];
    uint32_t bits = shape_to_guard(pass, division, dividend).bits;

    shape_to_guard(pass, division, divisor);
    spvb_id is_bad = equals(module, divisor, 0);
    if (division->opcode != SpvOpUDiv && division->opcode != SpvOpUMod) {
        spvb_id is_smallest = equals(module, dividend, UINT64_C(1) << (bits + 63) % 64);
        spvb_id negates = equals(module, divisor, UINT64_MAX);
        is_bad = spvb_or(module, is_bad, spvb_and(module, is_smallest, negates));
    }
    division->operands[1] = spvb_select(module, is_bad, constant_like(module, divisor, 1), divisor);
    spvb_note_change(pass, "divisions guarded");
}

static uint32_t precision_of(uint32_t float_bits)
{
    if (float_bits == 16) {
        return 11;
    }
    return float_bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG;
}

/* Whether a float fits an integer of `bits` once its fraction is dropped: for 8 signed bits,
 * whether -129 < value < 128. If the float type cannot hold the lower bound, as a 32-bit one cannot
 * hold -2^31 - 1, the test is value >= -2^31. A half's bounds may both be infinite. */
static spvb_id is_in_range(spvb_module *module, spvb_id value, uint32_t bits, bool is_signed)
{
    enum {
        HALF_EXPONENT_LIMIT = 16
    };
    spvb_id type = spvb_value_type(module, value);
    uint32_t float_bits = spvb_shape_of(module, type).bits;
    double half_range = (double)(UINT64_C(1) << (bits - 1));
    bool is_bound_exact = bits <= precision_of(float_bits);
    bool is_bound_infinite = float_bits == 16 && bits > HALF_EXPONENT_LIMIT;
    bool excludes_low = !is_signed || is_bound_exact || is_bound_infinite;

    spvb_id low = spvb_constant_float(module, type, (is_signed ? -half_range : 0) - excludes_low);
    spvb_id is_above = (excludes_low ? spvb_greater : spvb_greater_equal)(module, value, low);
    spvb_id high = spvb_constant_float(module, type, is_signed ? half_range : 2 * half_range);
    return spvb_and(module, is_above, spvb_less(module, value, high));
}

/* Converts 0 in place of NaN and of values out of range. */
static void guard_conversion(void *state, spvb_instruction *conversion)
{
    spvb_pass *pass = state;
    spvb_module *module = pass->module;
    spvb_id value = conversion->operands[0];
    spvb_shape to = shape_to_guard(pass, conversion, conversion->result);
    spvb_shape from = shape_to_guard(pass, conversion, value);

    if (!to.bits || from.kind != SPVB_FLOAT ||
        spvb_has_decoration(module, conversion->result, SPVB_NO_MEMBER,
                            SpvDecorationSaturatedConversion)) {
        return;
    }
    /* A float with an encoding cannot be compared, but each of its values is a 32-bit float. */
    if (spvb_has_encoding(module, from)) {
        from.scalar = spvb_type_float(module, 32);
        value = spvb_convert(module, spvb_shape_type(module, from), value);
    }
    spvb_id is_good = is_in_range(module, value, to.bits, conversion->opcode == SpvOpConvertFToS);
    conversion->operands[0] = spvb_select(module, is_good, value, constant_like(module, value, 0));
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
