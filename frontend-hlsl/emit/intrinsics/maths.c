/* Arithmetic intrinsics that take more than one instruction. */
#include "frontend-hlsl/emit/intrinsics/intrinsics.h"

#include <spirv/unified1/GLSL.std.450.h>

spvb_id spvb_hlsl_color_to_bytes(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id swapped = spvb_shuffle(module, call->values[0], (const uint32_t[]){2, 1, 0, 3}, 4);

    return spvb_convert(module, call->type,
                        spvb_multiply(module, swapped, float_like(call, swapped, 255.002)));
}

spvb_id spvb_hlsl_determinant(intrinsic_call *call)
{
    return call->generic->rows == 1
               ? call->values[0]
               : spvb_op_glsl_determinant(call->module, call->type, call->values[0]);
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

static spvb_id pair_type(const intrinsic_call *call, spvb_id second)
{
    return spvb_op_type_struct(call->module, (const spvb_id[]){call->type, second}, 2);
}

static spvb_id frexp_of_row(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id pair = spvb_op_glsl_frexp_struct(
        module, pair_type(call, spvb_hlsl_shape_with(call, HLSL_INT)), call->values[0]);

    call->values[1] = spvb_convert(module, call->type, spvb_extract(module, pair, 1));
    return spvb_extract(module, pair, 0);
}

spvb_id spvb_hlsl_frexp(intrinsic_call *call)
{
    return spvb_hlsl_by_rows(call, frexp_of_row);
}

static spvb_id modf_of_row(intrinsic_call *call)
{
    spvb_id pair =
        spvb_op_glsl_modf_struct(call->module, pair_type(call, call->type), call->values[0]);

    call->values[1] = spvb_extract(call->module, pair, 1);
    return spvb_extract(call->module, pair, 0);
}

spvb_id spvb_hlsl_modf(intrinsic_call *call)
{
    return spvb_hlsl_by_rows(call, modf_of_row);
}

spvb_id spvb_hlsl_is_finite(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id is_nan = spvb_op_is_nan(module, call->type, call->values[0]);

    return spvb_not(module,
                    spvb_or(module, is_nan, spvb_op_is_inf(module, call->type, call->values[0])));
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
                         spvb_hlsl_emit_glsl(call, GLSLstd450Exp2, &call->values[1], 1));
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
    intrinsic_call of_scalars = *call;

    of_scalars.type = scalar;
    spvb_id specular =
        spvb_select(module, is_dark, zero,
                    spvb_hlsl_emit_glsl(&of_scalars, GLSLstd450Pow, &call->values[1], 2));
    return spvb_construct(module, call->type, (const spvb_id[]){one, diffuse, specular, one}, 4);
}

spvb_id spvb_hlsl_log10(intrinsic_call *call)
{
    static const double log10_of_2 = 0.30102999566398120;
    spvb_id logarithm = spvb_hlsl_emit_glsl(call, GLSLstd450Log2, call->values, 1);

    return spvb_multiply(call->module, logarithm, float_like(call, logarithm, log10_of_2));
}

/* As in DXC, NoContraction makes a driver compute every `mad` of floats in the same way. */
spvb_id spvb_hlsl_mad(intrinsic_call *call)
{
    spvb_module *module = call->module;

    if (spvb_hlsl_family(call->generic) == HLSL_FLOATING) {
        spvb_id fused =
            spvb_op_glsl_fma(module, call->type, call->values[0], call->values[1], call->values[2]);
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

    return (call->emitter->unit->options.has_finite_math
                ? spvb_op_glsl_f_clamp
                : spvb_op_glsl_n_clamp)(call->module, call->type, call->values[0], zero, one);
}

spvb_id spvb_hlsl_sign(intrinsic_call *call)
{
    spvb_module *module = call->module;
    spvb_id type = spvb_type_of(module, call->values[0]);

    switch (spvb_hlsl_family(call->generic)) {
    case HLSL_FLOATING:
        return spvb_convert(module, call->type, spvb_op_glsl_f_sign(module, type, call->values[0]));
    case HLSL_SIGNED_INTEGER:
        return spvb_convert(module, call->type, spvb_op_glsl_s_sign(module, type, call->values[0]));
    default:
        return spvb_convert(
            module, call->type,
            spvb_convert(module, spvb_hlsl_shape_with(call, HLSL_BOOL), call->values[0]));
    }
}

spvb_id spvb_hlsl_sincos(intrinsic_call *call)
{
    spvb_id type = spvb_type_of(call->module, call->values[0]);

    call->values[1] = spvb_op_glsl_sin(call->module, type, call->values[0]);
    call->values[2] = spvb_op_glsl_cos(call->module, type, call->values[0]);
    return SPVB_NO_ID;
}

spvb_id spvb_hlsl_transpose(intrinsic_call *call)
{
    return spvb_hlsl_is_full_matrix(call->generic) ? spvb_transpose(call->module, call->values[0])
                                                   : call->values[0];
}
