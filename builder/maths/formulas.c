/* The maths functions that have no one instruction: for some type, in a kernel, or for
 * specialization constants. Each is the formula by which GLSL.std.450 or SPIR-V defines it. */
#include "builder/flow/functions.h"
#include "builder/maths/maths.h"

#include <spirv/unified1/OpenCL.std.h>
#include <spvb/values.h>

typedef spvb_id formula(spvb_module *module, const spvb_maths_call *call);

static spvb_id of_one(spvb_module *module, spvb_maths_function function, spvb_id x)
{
    return spvb_apply_maths(module, function, SPVB_WORDS(x));
}

static spvb_id number(spvb_module *module, const spvb_maths_call *call, int64_t value)
{
    return spvb_constant_int(module, call->shape.scalar, value);
}

static spvb_id lesser(spvb_module *module, spvb_id a, spvb_id b)
{
    return spvb_select(module, spvb_less(module, a, b), a, b);
}

static spvb_id greater(spvb_module *module, spvb_id a, spvb_id b)
{
    return spvb_select(module, spvb_greater(module, a, b), a, b);
}

static spvb_id absolute(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id x = call->operands[0];

    return call->shape.kind == SPVB_UNSIGNED ? x : greater(module, x, spvb_negate(module, x));
}

static spvb_id sign(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id at_most_one = lesser(module, call->operands[0], number(module, call, 1));

    return call->shape.kind == SPVB_UNSIGNED
               ? at_most_one
               : greater(module, at_most_one, number(module, call, -1));
}

static spvb_id minimum(spvb_module *module, const spvb_maths_call *call)
{
    return lesser(module, call->operands[0], call->operands[1]);
}

static spvb_id maximum(spvb_module *module, const spvb_maths_call *call)
{
    return greater(module, call->operands[0], call->operands[1]);
}

static spvb_id clamp(spvb_module *module, const spvb_maths_call *call)
{
    return lesser(module, maximum(module, call), call->operands[2]);
}

static spvb_id fract(spvb_module *module, const spvb_maths_call *call)
{
    return spvb_subtract(module, call->operands[0], of_one(module, SPVB_FLOOR, call->operands[0]));
}

/* OpenCL's own is undefined for a weight outside 0 to 1. */
static spvb_id mix(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id rest = spvb_subtract(module, number(module, call, 1), call->operands[2]);
    spvb_id first = spvb_multiply(module, call->operands[0], rest);

    return spvb_add(module, first, spvb_multiply(module, call->operands[1], call->operands[2]));
}

/* OpenCL's forms store the second part through a pointer. */
static spvb_id split(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id second = spvb_part_type(module, call->result_type, 1);
    spvb_id pointer_type = spvb_pointer_type(module, SpvStorageClassFunction, second);
    spvb_id variable = spvb_add_function_variable(module, pointer_type);
    spvb_id parts[2];

    parts[0] = spvb_maths_instruction(
        module, call->function == SPVB_MODF ? OpenCLstd_Modf : OpenCLstd_Frexp, call->type,
        SPVB_WORDS(call->operands[0], variable));
    parts[1] = spvb_try_code(module, SpvOpLoad, second, SPVB_WORDS(variable));
    return spvb_try_code(module, SpvOpCompositeConstruct, call->result_type,
                         (spvb_words){parts, 2});
}

static spvb_id dot(spvb_module *module, const spvb_maths_call *call, spvb_id a, spvb_id b)
{
    return (call->shape.lanes ? spvb_product : spvb_multiply)(module, a, b);
}

/* OpenCL's own takes no more than 4 lanes. */
static spvb_id length(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id x = call->function == SPVB_DISTANCE
                    ? spvb_subtract(module, call->operands[0], call->operands[1])
                    : call->operands[0];

    return of_one(module, SPVB_SQRT, dot(module, call, x, x));
}

static spvb_id normalize(spvb_module *module, const spvb_maths_call *call)
{
    return spvb_divide(module, call->operands[0], length(module, call));
}

static spvb_id face_forward(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id cosine = dot(module, call, call->operands[2], call->operands[1]);
    spvb_id faces = spvb_less(module, cosine, number(module, call, 0));

    return spvb_select(module, faces, call->operands[0], spvb_negate(module, call->operands[0]));
}

static spvb_id reflect(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id cosine = dot(module, call, call->operands[1], call->operands[0]);
    spvb_id twice = spvb_add(module, cosine, cosine);

    return spvb_subtract(module, call->operands[0],
                         spvb_multiply(module, twice, call->operands[1]));
}

static spvb_id refract(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id ratio = call->operands[2];
    spvb_id one = number(module, call, 1);
    spvb_id zero = number(module, call, 0);
    spvb_id cosine = dot(module, call, call->operands[1], call->operands[0]);
    spvb_id sine_squared = spvb_subtract(module, one, spvb_multiply(module, cosine, cosine));
    spvb_id k = spvb_multiply(module, spvb_multiply(module, ratio, ratio), sine_squared);

    k = spvb_subtract(module, one, k);
    spvb_id along = spvb_multiply(module, ratio, cosine);
    along = spvb_add(module, along, of_one(module, SPVB_SQRT, k));
    spvb_id bent = spvb_multiply(module, ratio, call->operands[0]);
    bent = spvb_subtract(module, bent, spvb_multiply(module, along, call->operands[1]));
    return spvb_select(module, spvb_less(module, k, zero), zero, bent);
}

static spvb_id as_unsigned(spvb_module *module, const spvb_maths_call *call, spvb_id x)
{
    spvb_id scalar =
        spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(call->shape.bits, 0));

    return spvb_convert(module, spvb_shape_with(module, call->shape, scalar), x);
}

/* Swaps the halves, then the halves of those, and so on. */
static spvb_id reverse_bits(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id x = as_unsigned(module, call, call->operands[0]);
    spvb_id type = spvb_value_type(module, x);

    for (uint32_t step = call->shape.bits / 2; step; step /= 2) {
        spvb_id mask = spvb_constant_uint(module, type, UINT64_MAX / ((UINT64_C(1) << step) + 1));
        spvb_id shift = spvb_constant_uint(module, type, step);
        spvb_id up = spvb_shift_left(module, spvb_and(module, x, mask), shift);

        x = spvb_or(module, up, spvb_and(module, spvb_shift_right(module, x, shift), mask));
    }
    return spvb_convert(module, call->type, x);
}

static spvb_id lowest_bit(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id x = as_unsigned(module, call, call->operands[0]);
    spvb_id alone = spvb_and(module, x, spvb_negate(module, x));

    return spvb_convert(module, call->type, of_one(module, SPVB_HIGHEST_BIT, alone));
}

static spvb_id highest_bit(spvb_module *module, const spvb_maths_call *call)
{
    spvb_id last = number(module, call, call->shape.bits - 1);
    spvb_id x = call->operands[0];

    if (call->shape.kind == SPVB_SIGNED) {
        x = spvb_xor(module, x, spvb_shift_right(module, x, last));
    }
    return spvb_subtract(module, last,
                         spvb_maths_instruction(module, OpenCLstd_Clz, call->type, SPVB_WORDS(x)));
}

/* A field may be empty, and then each shift is by the whole width. So the result is chosen. */
static spvb_id bit_field(spvb_module *module, const spvb_maths_call *call)
{
    bool inserts = call->function == SPVB_INSERT_BITS;
    spvb_id base = call->operands[0];
    spvb_id offset = spvb_convert(module, call->shape.scalar, call->operands[1 + inserts]);
    spvb_id count = spvb_convert(module, call->shape.scalar, call->operands[2 + inserts]);
    spvb_id is_empty = spvb_equal(module, count, number(module, call, 0));
    spvb_id spare = spvb_subtract(module, number(module, call, call->shape.bits), count);

    if (!inserts) {
        spvb_id on_top = spvb_shift_left(module, base, spvb_subtract(module, spare, offset));
        return spvb_select(module, is_empty, count, spvb_shift_right(module, on_top, spare));
    }
    spvb_id ones = as_unsigned(module, call, number(module, call, -1));
    spvb_id mask = spvb_convert(module, call->type, spvb_shift_right(module, ones, spare));
    spvb_id field = spvb_shift_left(module, spvb_and(module, call->operands[1], mask), offset);
    spvb_id rest = spvb_and(module, base, spvb_not(module, spvb_shift_left(module, mask, offset)));
    return spvb_select(module, is_empty, base, spvb_or(module, rest, field));
}

/* A switch, since an array of pointers would cost a relocation for each. */
static formula *formula_of(spvb_maths_function function)
{
    switch (function) {
    case SPVB_ABS:
        return absolute;
    case SPVB_SIGN:
        return sign;
    case SPVB_MIN:
    case SPVB_MIN_NUMBER:
        return minimum;
    case SPVB_MAX:
    case SPVB_MAX_NUMBER:
        return maximum;
    case SPVB_CLAMP:
    case SPVB_CLAMP_NUMBER:
        return clamp;
    case SPVB_FRACT:
        return fract;
    case SPVB_MIX:
        return mix;
    case SPVB_MODF:
    case SPVB_FREXP:
        return split;
    case SPVB_LENGTH:
    case SPVB_DISTANCE:
        return length;
    case SPVB_NORMALIZE:
        return normalize;
    case SPVB_FACE_FORWARD:
        return face_forward;
    case SPVB_REFLECT:
        return reflect;
    case SPVB_REFRACT:
        return refract;
    case SPVB_BIT_REVERSE:
        return reverse_bits;
    case SPVB_LOWEST_BIT:
        return lowest_bit;
    case SPVB_HIGHEST_BIT:
        return highest_bit;
    default:
        return bit_field;
    }
}

spvb_id spvb_maths_formula(spvb_module *module, const spvb_maths_call *call)
{
    return formula_of(call->function)(module, call);
}
