/* Lowers conversions from and to bool, with the meaning of LLVM's `i1`: true converts to 1, or to
 * -1 if signed, and an integer converts to its lowest bit. OpAny and OpAll of a scalar, which
 * glslang emits, become that scalar. */
#include "postprocess/split/pieces.h"
#include "postprocess/wide_vectors/rewrites.h"

static spvb_id scalar_type(const spvb_module *module, spvb_id type)
{
    SpvOp opcode = spvb_opcode_of(module, type);

    return opcode == SpvOpTypeVector || opcode == SpvOpTypeVectorIdEXT
               ? spvb_part_type(module, type, 0)
               : type;
}

static bool is_bool(const spvb_module *module, spvb_id type)
{
    return spvb_opcode_of(module, scalar_type(module, type)) == SpvOpTypeBool;
}

static uint64_t bits_of_one(const spvb_instruction *scalar, bool is_negative)
{
    if (scalar->opcode != SpvOpTypeFloat) {
        return is_negative ? UINT64_MAX : 1;
    }
    double one = is_negative ? -1.0 : 1.0;
    switch (scalar->count > 1 ? scalar->operands[1] : SpvFPEncodingMax) {
    case SpvFPEncodingBFloat16KHR:
        return spvb_float_bits(one, 32) >> 16;
    case SpvFPEncodingFloat8E5M2EXT:
        return spvb_float_bits(one, 16) >> 8;
    case SpvFPEncodingFloat8E4M3EXT:
        return is_negative ? 0xb8 : 0x38;
    default:
        return spvb_float_bits(one, scalar->operands[0]);
    }
}

static spvb_id in_all_lanes(spvb_split *split, spvb_id type, uint64_t bits)
{
    spvb_id scalar = scalar_type(split->module, type);
    uint32_t lanes = spvb_part_count(split->module, type);

    if (!spvb_is_one_lane(split, scalar) ||
        (type != scalar && (!lanes || lanes > SPVB_LIMIT_ELEMENTS))) {
        spvb_refuse_operation(split, "converts bools, which needs a scalar or a vector whose "
                                     "lanes can be listed");
    }
    return spvb_splat_piece(split, type, spvb_scalar_constant(split->module, scalar, bits));
}

static void convert_from_bool(spvb_split *split, const spvb_operation *conversion)
{
    const spvb_instruction *scalar =
        spvb_lookup(split->module, scalar_type(split->module, conversion->type));
    bool is_signed = conversion->opcode == SpvOpSConvert || conversion->opcode == SpvOpConvertSToF;
    spvb_id one = in_all_lanes(split, conversion->type, bits_of_one(scalar, is_signed));
    spvb_id zero = in_all_lanes(split, conversion->type, 0);

    spvb_replace_current(split,
                         spvb_piece_code(split, SpvOpSelect, conversion->type,
                                         SPVB_WORDS(conversion->operands.data[0], one, zero)));
}

static void convert_to_bool(spvb_split *split, const spvb_operation *conversion)
{
    spvb_id value = conversion->operands.data[0];
    spvb_id type = spvb_value_type(split->module, value);
    spvb_id one = in_all_lanes(split, type, 1);
    spvb_id zero = in_all_lanes(split, type, 0);
    spvb_id low_bit = spvb_piece_code(split, SpvOpBitwiseAnd, type, SPVB_WORDS(value, one));

    spvb_replace_current(
        split, spvb_piece_code(split, SpvOpINotEqual, conversion->type, SPVB_WORDS(low_bit, zero)));
}

static bool reduces_one_bool(const spvb_module *module, const spvb_operation *operation)
{
    return (operation->opcode == SpvOpAny || operation->opcode == SpvOpAll) &&
           spvb_opcode_of(module, operation->type) == SpvOpTypeBool &&
           spvb_value_type(module, operation->operands.data[0]) == operation->type;
}

static void repair(void *state, spvb_instruction *instruction)
{
    spvb_split *split = state;
    spvb_module *module = split->module;
    spvb_operation conversion = spvb_operation_of(module, instruction);

    split->current = instruction;
    split->is_constant = instruction->opcode == SpvOpSpecConstantOp;
    if (reduces_one_bool(module, &conversion)) {
        spvb_replace_current(split, conversion.operands.data[0]);
    }
    if (conversion.opcode < SpvOpConvertSToF || conversion.opcode > SpvOpSConvert) {
        return;
    }
    bool is_from_bool = is_bool(module, spvb_value_type(module, conversion.operands.data[0]));
    bool is_to_bool = is_bool(module, conversion.type) && conversion.opcode >= SpvOpUConvert;
    if (!is_from_bool && !is_to_bool) {
        return;
    }
    /* These are illegal on the select or compare that replaces it, and an exact result needs
     * neither. */
    spvb_remove_decoration(module, instruction->result, SPVB_NO_MEMBER,
                           SpvDecorationFPRoundingMode);
    spvb_remove_decoration(module, instruction->result, SPVB_NO_MEMBER,
                           SpvDecorationSaturatedConversion);
    if (!is_to_bool) {
        convert_from_bool(split, &conversion);
    } else if (!is_from_bool) {
        convert_to_bool(split, &conversion);
    } else {
        spvb_replace_current(split, conversion.operands.data[0]);
    }
}

void spvb_lower_bool_conversions(spvb_pass *pass)
{
    /* A split in which no type is split or replaced, for the sake of its calls that emit code. */
    spvb_split split = {.pass = pass, .module = pass->module};

    if (spvb_has_seen(pass->module, SpvOpTypeBool)) {
        spvb_rewrite_each(pass,
                          SPVB_WORDS(SpvOpUConvert, SpvOpSConvert, SpvOpConvertUToF,
                                     SpvOpConvertSToF, SpvOpSpecConstantOp, SpvOpAny, SpvOpAll),
                          repair, &split);
    }
}
