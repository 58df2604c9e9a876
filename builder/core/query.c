/* Questions about types and constants, and the declarations of the common ones. */
#include "builder/core/query.h"

#include "builder/core/instructions.h"

spvb_shape spvb_shape_of(const spvb_module *module, spvb_id type)
{
    const spvb_instruction *part = spvb_lookup(module, type);
    spvb_shape shape = {0};

    if (part->opcode == SpvOpTypeMatrix) {
        shape.columns = part->operands[1];
        part = spvb_lookup(module, part->operands[0]);
    }
    if (part->opcode == SpvOpTypeVector) {
        shape.lanes = part->operands[1];
        part = spvb_lookup(module, part->operands[0]);
    }
    shape.scalar = part->result;
    switch (part->opcode) {
    case SpvOpTypeBool:
        shape.kind = SPVB_BOOL;
        return shape;
    case SpvOpTypeInt:
        shape.kind = part->operands[1] ? SPVB_SIGNED : SPVB_UNSIGNED;
        shape.bits = part->operands[0];
        return shape;
    case SpvOpTypeFloat:
        shape.kind = SPVB_FLOAT;
        shape.bits = part->operands[0];
        return shape;
    default:
        return (spvb_shape){0};
    }
}

spvb_id spvb_shape_type(spvb_module *module, spvb_shape shape)
{
    spvb_id type = shape.scalar;

    if (shape.lanes) {
        type = spvb_declare(module, SpvOpTypeVector, SPVB_NO_ID, SPVB_WORDS(type, shape.lanes));
    }
    if (shape.columns) {
        type = spvb_declare(module, SpvOpTypeMatrix, SPVB_NO_ID, SPVB_WORDS(type, shape.columns));
    }
    return type;
}

uint32_t spvb_part_count(const spvb_module *module, spvb_id type)
{
    const spvb_instruction *whole = spvb_lookup(module, type);
    uint64_t length = 0;

    switch (whole->opcode) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return whole->operands[1];
    case SpvOpTypeArray:
    case SpvOpTypeVectorIdEXT:
        spvb_constant_bits(module, whole->operands[1], &length);
        return length <= UINT32_MAX ? (uint32_t)length : 0;
    case SpvOpTypeStruct:
        return whole->count;
    default:
        return 0;
    }
}

spvb_id spvb_part_type(const spvb_module *module, spvb_id type, uint32_t index)
{
    const spvb_instruction *whole = spvb_lookup(module, type);

    switch (whole->opcode) {
    case SpvOpTypeVector:
    case SpvOpTypeVectorIdEXT:
    case SpvOpTypeMatrix:
    case SpvOpTypeCooperativeMatrixKHR:
    case SpvOpTypeCooperativeMatrixNV:
    case SpvOpTypeArray:
    case SpvOpTypeRuntimeArray:
        return whole->operands[0];
    case SpvOpTypeStruct:
        return index < whole->count ? whole->operands[index] : SPVB_NO_ID;
    default:
        return SPVB_NO_ID;
    }
}

spvb_id spvb_innermost_element(const spvb_module *module, spvb_id type)
{
    while (spvb_is_array(module, type)) {
        type = spvb_part_type(module, type, 0);
    }
    return type;
}

spvb_image_fields spvb_image_fields_of(const spvb_module *module, spvb_id type)
{
    const uint32_t *words = spvb_lookup(module, type)->operands;

    if (spvb_opcode_of(module, type) != SpvOpTypeImage) {
        return (spvb_image_fields){0};
    }
    return (spvb_image_fields){words[0], words[1],      words[2], words[3],
                               words[4], words[5] == 2, words[6]};
}

uint64_t spvb_cut_to_width(uint64_t value, spvb_shape shape)
{
    if (shape.bits == 0 || shape.bits >= 64) {
        return value;
    }
    uint64_t sign = UINT64_C(1) << (shape.bits - 1);
    value &= 2 * sign - 1;
    return shape.kind == SPVB_SIGNED ? (value ^ sign) - sign : value;
}

bool spvb_constant_bits(const spvb_module *module, spvb_id id, uint64_t *bits)
{
    const spvb_instruction *constant = spvb_lookup(module, id);
    spvb_shape shape = spvb_shape_of(module, constant->type);

    if (!shape.kind || shape.lanes || shape.columns) {
        return false;
    }
    switch (constant->opcode) {
    case SpvOpConstant:
        *bits = spvb_cut_to_width(
            spvb_key_pair(constant->count > 1 ? constant->operands[1] : 0, constant->operands[0]),
            shape);
        return true;
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
        *bits = constant->opcode == SpvOpConstantTrue;
        return true;
    default:
        return false;
    }
}

spvb_id spvb_scalar_constant(spvb_module *module, spvb_id type, uint64_t bits)
{
    spvb_shape shape = spvb_shape_of(module, type);

    if (shape.kind == SPVB_BOOL) {
        return spvb_declare(module, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type,
                            SPVB_NO_WORDS);
    }
    bits = spvb_cut_to_width(bits, shape);
    const uint32_t words[] = {(uint32_t)bits, (uint32_t)(bits >> 32)};
    return spvb_declare(module, SpvOpConstant, type, (spvb_words){words, shape.bits > 32 ? 2 : 1});
}

spvb_id spvb_bool_type(spvb_module *module)
{
    return spvb_declare(module, SpvOpTypeBool, SPVB_NO_ID, SPVB_NO_WORDS);
}

spvb_id spvb_word_type(spvb_module *module)
{
    return spvb_declare(module, SpvOpTypeInt, SPVB_NO_ID, SPVB_WORDS(32, 0));
}

spvb_id spvb_pointer_type(spvb_module *module, SpvStorageClass storage, spvb_id pointee)
{
    return spvb_declare(module, SpvOpTypePointer, SPVB_NO_ID, SPVB_WORDS(storage, pointee));
}

spvb_id spvb_word_constant(spvb_module *module, uint32_t value)
{
    return spvb_declare(module, SpvOpConstant, spvb_word_type(module), SPVB_WORDS(value));
}
