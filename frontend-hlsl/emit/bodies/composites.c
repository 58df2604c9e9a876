/* Builds composite values from their parts, extracts and truncates them, and emits constants. */
#include "frontend-hlsl/emit/bodies/bodies.h"

bool spvb_hlsl_known_bits(hlsl_emitter *emitter, spvb_id value, uint64_t *bits)
{
    spvb_instruction *definition = spvb_definition(emitter->module, value);
    SpvOp opcode = spvb_opcode(definition);

    if (opcode == SpvOpConstant) {
        spvb_words words = spvb_operands(emitter->module, definition);
        *bits = words.data[0] | (words.count > 1 ? (uint64_t)words.data[1] << 32 : 0);
        return true;
    }
    *bits = opcode == SpvOpConstantTrue;
    return *bits || opcode == SpvOpConstantFalse || opcode == SpvOpConstantNull;
}

/* A float1 or a float1x3 is the same in SPIR-V as its one part. */
static bool is_its_only_part(const hlsl_type *type)
{
    return spvb_hlsl_is_numeric(type) && spvb_hlsl_part_count(type) <= 1;
}

spvb_id spvb_hlsl_emit_storage_unit(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value,
                                    uint32_t index)
{
    if (type->kind == HLSL_TYPE_STRUCT) {
        index = spvb_hlsl_member_of_field(emitter, type, index);
    }
    return is_its_only_part(type) ? value : spvb_extract(emitter->module, value, index);
}

spvb_id spvb_hlsl_emit_part(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value,
                            uint32_t index)
{
    spvb_id unit = spvb_hlsl_emit_storage_unit(emitter, type, value, index);

    if (type->kind != HLSL_TYPE_STRUCT || !type->fields.items[index]->is_bit_field) {
        return unit;
    }
    return spvb_hlsl_extract_bits(emitter, type->fields.items[index],
                                  spvb_hlsl_field_packing(emitter, type, index).first_bit, unit);
}

/* With `are_units`, the parts for bit-fields are whole storage units. Otherwise they are packed
 * here. */
static spvb_id whole_struct(hlsl_emitter *emitter, const hlsl_type *type, const spvb_id *parts,
                            bool are_units)
{
    spvb_module *module = emitter->module;
    spvb_id id = spvb_hlsl_emit_type(emitter, type);
    spvb_id *members = SPVB_NEW(&emitter->unit->arena, spvb_id, type->fields.count + 1);
    uint32_t count = 0;

    for (uint32_t i = 0; i < type->fields.count; i++) {
        const hlsl_variable *field = type->fields.items[i];
        hlsl_field_packing packing = spvb_hlsl_field_packing(emitter, type, i);
        bool is_packed = field->is_bit_field && !are_units;
        if (field->qualifiers & HLSL_PRECISE) {
            spvb_precise(emitter->module, parts[i]);
        }
        if (packing.starts_member) {
            members[count++] =
                is_packed ? spvb_constant_null(module, spvb_hlsl_emit_member(emitter, field).type)
                          : parts[i];
        }
        if (is_packed) {
            members[count - 1] = spvb_hlsl_insert_bits(emitter, field, packing.first_bit,
                                                       members[count - 1], parts[i]);
        }
    }
    return spvb_construct(module, id, members, count);
}

spvb_id spvb_hlsl_emit_from_storage_units(hlsl_emitter *emitter, const hlsl_type *type,
                                          const spvb_id *parts)
{
    return type->kind == HLSL_TYPE_STRUCT ? whole_struct(emitter, type, parts, true)
                                          : spvb_hlsl_emit_whole(emitter, type, parts);
}

spvb_id spvb_hlsl_emit_whole(hlsl_emitter *emitter, const hlsl_type *type, const spvb_id *parts)
{
    if (is_its_only_part(type)) {
        return parts[0];
    }
    if (type->kind == HLSL_TYPE_STRUCT) {
        return whole_struct(emitter, type, parts, false);
    }
    uint32_t count = spvb_hlsl_part_count(spvb_hlsl_unwrap_patch(emitter, type));
    if (count > SPVB_LIMIT_ELEMENTS) {
        spvb_hlsl_fatal(emitter->unit, emitter->bodies->span,
                        "an array of %u elements is past the limit of %u that SPIR-V can list; "
                        "give it a second dimension",
                        count, SPVB_LIMIT_ELEMENTS);
    }
    return spvb_construct(emitter->module, spvb_hlsl_emit_type(emitter, type), parts, count);
}

static spvb_id scalar_constant(hlsl_emitter *emitter, const hlsl_type *type, hlsl_number number)
{
    spvb_id id = spvb_hlsl_emit_type(emitter, type);

    return spvb_hlsl_family(type) == HLSL_FLOATING
               ? spvb_constant_float(emitter->module, id, number.real)
               : spvb_constant_uint(emitter->module, id, number.bits);
}

static bool are_zeros(const hlsl_number *numbers, uint32_t count)
{
    while (count && !numbers[count - 1].bits) {
        count--;
    }
    return !count;
}

static spvb_id constant_of(hlsl_emitter *emitter, const hlsl_type *type, const hlsl_number *numbers)
{
    uint32_t count = spvb_hlsl_part_count(type);
    spvb_id few[4] = {0};

    if (type->leaf_count == 1 && spvb_hlsl_family(type)) {
        return scalar_constant(emitter, type, numbers[0]);
    }
    if (!spvb_hlsl_is_numeric(type) && are_zeros(numbers, type->leaf_count)) {
        return spvb_constant_null(emitter->module, spvb_hlsl_emit_type(emitter, type));
    }
    spvb_id *parts =
        count <= SPVB_COUNT_OF(few) ? few : SPVB_NEW(&emitter->unit->arena, spvb_id, count);
    for (uint32_t i = 0; i < count; i++) {
        const hlsl_type *part = spvb_hlsl_part_type(emitter->program->types, type, i);
        parts[i] = constant_of(emitter, part, numbers);
        numbers += part->leaf_count;
    }
    return spvb_hlsl_emit_whole(emitter, type, parts);
}

spvb_id spvb_hlsl_emit_constant(hlsl_emitter *emitter, const hlsl_expression *constant)
{
    const hlsl_type *type = constant->type;

    if (spvb_hlsl_family(type)) {
        return constant_of(emitter, type, constant->numbers);
    }
    /* Each aggregate constant is built once. For a table of 1,024 floats that is named 200 times,
     * that saves three quarters of the compile. */
    spvb_map *known = &emitter->bodies->constants;
    uint64_t key = (uintptr_t)constant->numbers;
    spvb_id id = spvb_map_get(known, key);
    if (!id || spvb_type_of(emitter->module, id) != spvb_hlsl_emit_type(emitter, type)) {
        id = constant_of(emitter, type, constant->numbers);
        spvb_map_set(&emitter->unit->arena, known, key, id);
    }
    return id;
}

spvb_id spvb_hlsl_first_lanes(spvb_module *module, spvb_id vector, uint32_t count)
{
    static const uint32_t lanes[] = {0, 1, 2, 3};

    return count == SPVB_COUNT_OF(lanes) ? vector : spvb_shuffle(module, vector, lanes, count);
}

spvb_id spvb_hlsl_truncate(hlsl_emitter *emitter, const hlsl_expression *truncation, spvb_id value)
{
    const hlsl_type *from = truncation->operands[0]->type;
    const hlsl_type *to = truncation->type;
    spvb_id rows[4] = {0};

    if (!spvb_hlsl_is_full_matrix(from)) {
        return spvb_hlsl_first_lanes(emitter->module, value, to->leaf_count);
    }
    for (uint32_t i = 0; i < to->rows; i++) {
        rows[i] = spvb_hlsl_first_lanes(emitter->module, spvb_extract(emitter->module, value, i),
                                        to->columns);
    }
    return to->rows == 1 ? rows[0] : spvb_hlsl_emit_whole(emitter, to, rows);
}

spvb_id spvb_hlsl_emit_truncation(hlsl_emitter *emitter, const hlsl_expression *truncation)
{
    return spvb_hlsl_truncate(emitter, truncation,
                              spvb_hlsl_emit_value(emitter, truncation->operands[0]));
}
