/* Arithmetic intrinsics. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

/* Direct3D's minimum and maximum ignore a NaN operand. If a flag promises that there are no NaNs,
 * the plain forms will do. */
static spvb_maths_function fastest(const intrinsic_call *call, spvb_maths_function function)
{
    bool ignores_nans = function >= SPVB_MIN_NUMBER && function <= SPVB_CLAMP_NUMBER;

    return ignores_nans && call->emitter->unit->options.has_finite_math
               ? function - (SPVB_MIN_NUMBER - SPVB_MIN)
               : function;
}

/* What Vulkan lacks for doubles, such as the sine, is computed in floats: literals alone can make
 * the operands doubles. */
static spvb_id maths(const intrinsic_call *call, spvb_maths_function function,
                     const spvb_id *operands, uint32_t count)
{
    spvb_module *module = call->module;
    spvb_id narrow[MOST_OPERANDS];

    if (function < SPVB_RADIANS || function > SPVB_LOG2 || bits_of(call->generic) != 64) {
        return spvb_maths(module, fastest(call, function), operands, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        narrow[i] = spvb_convert(module, spvb_hlsl_shape_with(call, HLSL_FLOAT), operands[i]);
    }
    return spvb_convert(module, spvb_type_of(module, operands[0]),
                        spvb_maths(module, function, narrow, count));
}

/* `codes` has the function. */
spvb_id spvb_hlsl_maths(intrinsic_call *call)
{
    return maths(call, call->codes[0], call->values, call->count);
}

spvb_id spvb_hlsl_remainder(intrinsic_call *call)
{
    return spvb_remainder(call->module, call->values[0], call->values[1]);
}

spvb_id spvb_hlsl_color_to_bytes(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id swapped = spvb_shuffle(module, call->values[0], (const uint32_t[]){2, 1, 0, 3}, 4);

    return spvb_convert(module, call->type,
                        spvb_multiply(module, swapped, float_like(call, swapped, 255.002)));
}

spvb_id spvb_hlsl_determinant(intrinsic_call *call)
{
    return call->generic->rows == 1 ? call->values[0]
                                    : maths(call, SPVB_DETERMINANT, call->values, 1);
}

spvb_id spvb_hlsl_distance_vector(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id a_y = spvb_extract(module, call->values[0], 1);
    spvb_id lanes[4];

    lanes[0] = spvb_convert(module, spvb_type_of(module, a_y), word(call, 1));
    lanes[1] = spvb_multiply(module, a_y, spvb_extract(module, call->values[1], 1));
    lanes[2] = spvb_extract(module, call->values[0], 2);
    lanes[3] = spvb_extract(module, call->values[1], 3);
    return spvb_construct(module, call->type, lanes, 4);
}

spvb_id spvb_hlsl_dot(intrinsic_call *call)
{
    return (call->generic->leaf_count == 1 ? spvb_multiply : spvb_product)(
        call->module, call->values[0], call->values[1]);
}

/* The products are halves, and the sum is a float. */
spvb_id spvb_hlsl_dot2_add(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id products = spvb_multiply(module, call->values[0], call->values[1]);
    spvb_id wide = spvb_convert(module, spvb_hlsl_shape_with(call, HLSL_FLOAT), products);
    spvb_id first = spvb_extract(module, wide, 0);

    return spvb_add(module, spvb_add(module, first, spvb_extract(module, wide, 1)),
                    call->values[2]);
}

/* `frexp` and `modf`, whose function `codes` has. Both outputs are floats. */
spvb_id spvb_hlsl_split(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id pair = maths(call, call->codes[0], call->values, 1);

    call->values[1] = spvb_convert(module, call->type, spvb_extract(module, pair, 1));
    return spvb_extract(module, pair, 0);
}

spvb_id spvb_hlsl_is_finite(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id is_nan = maths(call, SPVB_IS_NAN, call->values, 1);

    return spvb_not(module, spvb_or(module, is_nan, maths(call, SPVB_IS_INF, call->values, 1)));
}

/* Tests the exponent's bits, since a float comparison may flush a subnormal number to zero. */
static spvb_id is_normal_scalar(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id u32 = spvb_type_uint(module, 32);
    uint32_t mask = 0x7f800000;
    spvb_id bits = SPVB_NO_ID;

    if (bits_of(call->generic) == 16) {
        mask = 0x7c00;
        bits = spvb_convert(module, u32,
                            spvb_bitcast(module, spvb_type_uint(module, 16), call->values[0]));
    } else {
        bits = spvb_bitcast(module, u32, call->values[0]);
    }
    spvb_id exponent = spvb_and(module, bits, word(call, mask));
    spvb_id is_large_enough = spvb_not_equal(module, exponent, word(call, 0));
    return spvb_and(module, is_large_enough, spvb_not_equal(module, exponent, word(call, mask)));
}

spvb_id spvb_hlsl_is_normal(intrinsic_call *call)
{
    return spvb_hlsl_by_scalars(call, is_normal_scalar);
}

/* The exponent is a float, so this is not GLSL's Ldexp. */
spvb_id spvb_hlsl_ldexp(intrinsic_call *call)
{
    return spvb_multiply(call->module, call->values[0],
                         maths(call, SPVB_EXP2, &call->values[1], 1));
}

spvb_id spvb_hlsl_lit(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id scalar = spvb_type_of(module, call->values[0]);
    spvb_id zero = spvb_constant_float(module, scalar, 0);
    spvb_id one = spvb_constant_float(module, scalar, 1);
    spvb_id diffuse = spvb_maximum(module, call->values[0], zero);
    spvb_id is_dark =
        spvb_less(module, spvb_minimum(module, call->values[0], call->values[1]), zero);
    spvb_id specular =
        spvb_select(module, is_dark, zero, maths(call, SPVB_POW, &call->values[1], 2));
    return spvb_construct(module, call->type, (const spvb_id[]){one, diffuse, specular, one}, 4);
}

spvb_id spvb_hlsl_log10(intrinsic_call *call)
{
    static const double log10_of_2 = 0.30102999566398120;
    spvb_id logarithm = maths(call, SPVB_LOG2, call->values, 1);

    return spvb_multiply(call->module, logarithm, float_like(call, logarithm, log10_of_2));
}

/* As in DXC, NoContraction makes a driver compute every `mad` of floats in the same way. */
spvb_id spvb_hlsl_mad(intrinsic_call *call)
{
    spvb_module *module = call->module;

    if (spvb_hlsl_family(call->generic) == HLSL_FLOATING) {
        spvb_id fused = maths(call, SPVB_FMA, call->values, 3);
        spvb_decorate(module, fused, SpvDecorationNoContraction, 0);
        return fused;
    }
    return spvb_add(module, spvb_multiply(module, call->values[0], call->values[1]),
                    call->values[2]);
}

/* An HLSL row is a SPIR-V column, so the operands are swapped. If the inner dimension is 1, it is
 * an outer product: row i of the result is a[i] times `b`. */
spvb_id spvb_hlsl_mul(intrinsic_call *call)
{
    spvb_module *module = call->module;
    const hlsl_type *a = call->generic;
    const hlsl_type *b = call->expression->operands[1]->type;
    spvb_id rows[4];

    if (a->columns > 1) {
        return spvb_product(module, call->values[1], call->values[0]);
    }
    if (a->rows == 1 || b->leaf_count == 1) {
        return spvb_multiply(module, call->values[0], call->values[1]);
    }
    for (uint32_t row = 0; row < a->rows; row++) {
        rows[row] =
            spvb_multiply(module, call->values[1], spvb_extract(module, call->values[0], row));
    }
    return spvb_construct(module, call->type, rows, a->rows);
}

spvb_id spvb_hlsl_reciprocal(intrinsic_call *call)
{
    return spvb_divide(call->module, float_like(call, call->values[0], 1), call->values[0]);
}

/* A NaN gives 0. */
spvb_id spvb_hlsl_saturate(intrinsic_call *call)
{
    spvb_id zero = float_like(call, call->values[0], 0);
    spvb_id one = float_like(call, call->values[0], 1);

    return maths(call, SPVB_CLAMP_NUMBER, (const spvb_id[]){call->values[0], zero, one}, 3);
}

spvb_id spvb_hlsl_sign(intrinsic_call *call)
{
    return spvb_convert(call->module, call->type, maths(call, SPVB_SIGN, call->values, 1));
}

spvb_id spvb_hlsl_sincos(intrinsic_call *call)
{
    call->values[1] = maths(call, SPVB_SIN, call->values, 1);
    call->values[2] = maths(call, SPVB_COS, call->values, 1);
    return SPVB_NO_ID;
}

spvb_id spvb_hlsl_transpose(intrinsic_call *call)
{
    return spvb_hlsl_is_full_matrix(call->generic) ? spvb_transpose(call->module, call->values[0])
                                                   : call->values[0];
}
