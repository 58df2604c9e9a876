/* Packing is a conversion of each lane to a narrow field, and then a bitcast of the fields. */
#include "analysis/packing.h"

#include "analysis/elementary.h"

#include <spirv/unified1/GLSL.std.450.h>

bool spvb_bitcast_lanes(const spvb_constant *source, spvb_constant *result)
{
    uint32_t from = source->shape.bits;
    uint32_t to = result->shape.bits;
    uint32_t size = to * spvb_lane_count(result->shape);
    uint32_t step = from < to ? from : to;

    if (!step || from % step || to % step || size != from * spvb_lane_count(source->shape)) {
        return false;
    }
    for (uint32_t bit = 0; bit < size; bit += step) {
        uint64_t piece = source->lanes[bit / from] >> bit % from & UINT64_MAX >> (64 - step);
        result->lanes[bit / to] |= piece << bit % to;
    }
    return true;
}

/* An integer field is normalized: its greatest value stands for 1. */
static spvb_shape fields_of(uint32_t number)
{
    switch (number) {
    case GLSLstd450PackSnorm4x8:
    case GLSLstd450UnpackSnorm4x8:
        return (spvb_shape){.kind = SPVB_SIGNED, .bits = 8, .lanes = 4};
    case GLSLstd450PackUnorm4x8:
    case GLSLstd450UnpackUnorm4x8:
        return (spvb_shape){.kind = SPVB_UNSIGNED, .bits = 8, .lanes = 4};
    case GLSLstd450PackSnorm2x16:
    case GLSLstd450UnpackSnorm2x16:
        return (spvb_shape){.kind = SPVB_SIGNED, .bits = 16, .lanes = 2};
    case GLSLstd450PackUnorm2x16:
    case GLSLstd450UnpackUnorm2x16:
        return (spvb_shape){.kind = SPVB_UNSIGNED, .bits = 16, .lanes = 2};
    default:
        return (spvb_shape){.kind = SPVB_FLOAT, .bits = 16, .lanes = 2};
    }
}

static uint64_t greatest(spvb_shape integer)
{
    return UINT64_MAX >> (64 - integer.bits) >> (integer.kind == SPVB_SIGNED);
}

static bool is_unpacked(spvb_shape vector, spvb_shape fields)
{
    return vector.kind == SPVB_FLOAT && vector.bits == 32 && vector.lanes == fields.lanes;
}

static uint64_t normalized_field(double value, spvb_shape field)
{
    double least = field.kind == SPVB_SIGNED ? -1 : 0;
    double clamped = value < least ? least : value < 1 ? value : 1;

    return (uint64_t)(int64_t)spvb_round_even((float)(clamped * (double)greatest(field)));
}

bool spvb_pack_lanes(uint32_t number, const spvb_constant *source, spvb_constant *result)
{
    spvb_constant fields = {.shape = fields_of(number)};
    bool is_half = fields.shape.kind == SPVB_FLOAT;
    bool is_known = is_unpacked(source->shape, fields.shape);

    for (uint32_t i = 0; is_known && i < fields.shape.lanes; i++) {
        double value = spvb_float_value(source->lanes[i], 32);

        fields.lanes[i] =
            is_half ? spvb_float_bits(value, 16) : normalized_field(value, fields.shape);
        is_known = is_half ? spvb_is_portable_float(fields.lanes[i], 16)
                           : spvb_is_portable_float(source->lanes[i], 32);
    }
    return is_known && spvb_bitcast_lanes(&fields, result);
}

bool spvb_unpack_lanes(uint32_t number, const spvb_constant *source, spvb_constant *result)
{
    spvb_constant fields = {.shape = fields_of(number)};
    bool is_known = is_unpacked(result->shape, fields.shape) && spvb_bitcast_lanes(source, &fields);

    for (uint32_t i = 0; is_known && i < fields.shape.lanes; i++) {
        uint64_t bits = spvb_cut_to_width(fields.lanes[i], fields.shape);
        double value = (double)(int64_t)bits / (double)greatest(fields.shape);

        if (fields.shape.kind == SPVB_FLOAT) {
            is_known = spvb_is_portable_float(bits, 16);
            value = spvb_float_value(bits, 16);
        } else if (value < -1) {
            value = -1;
        }
        result->lanes[i] = spvb_float_bits(value, 32);
    }
    return is_known;
}

static uint64_t factor(const spvb_constant *operand, uint32_t lane, bool is_signed)
{
    spvb_shape shape = {.kind = is_signed ? SPVB_SIGNED : SPVB_UNSIGNED,
                        .bits = operand->shape.lanes ? operand->shape.bits : 8};

    return spvb_cut_to_width(
        operand->shape.lanes ? operand->lanes[lane] : operand->lanes[0] >> 8 * lane, shape);
}

static uint64_t saturated_sum(uint64_t a, uint64_t b, spvb_shape shape)
{
    a = spvb_cut_to_width(a, shape);
    b = spvb_cut_to_width(b, shape);
    uint64_t sum = spvb_cut_to_width(a + b, shape);

    if (shape.kind == SPVB_UNSIGNED) {
        return sum < a ? greatest(shape) : sum;
    }
    /* It has overflowed if its sign is that of neither term. The least is the greatest plus 1. */
    return ((sum ^ a) & (sum ^ b)) >> 63 ? greatest(shape) + (a >> 63) : sum;
}

bool spvb_integer_dot(SpvOp opcode, const spvb_constant *operands, spvb_constant *result)
{
    bool is_signed = opcode != SpvOpUDot && opcode != SpvOpUDotAccSat;
    bool are_both_signed = opcode == SpvOpSDot || opcode == SpvOpSDotAccSat;
    uint32_t lanes = operands[0].shape.lanes;
    spvb_shape shape = {.kind = is_signed ? SPVB_SIGNED : SPVB_UNSIGNED,
                        .bits = result->shape.bits};
    uint64_t sum = 0;

    if (lanes != operands[1].shape.lanes || result->shape.lanes) {
        return false;
    }
    for (uint32_t i = 0; i < (lanes ? lanes : 4); i++) {
        sum += factor(&operands[0], i, is_signed) * factor(&operands[1], i, are_both_signed);
    }
    result->lanes[0] =
        opcode >= SpvOpSDotAccSat ? saturated_sum(sum, operands[2].lanes[0], shape) : sum;
    return true;
}
