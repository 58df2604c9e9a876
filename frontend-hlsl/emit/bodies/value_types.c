/* The SPIR-V type of a value of each HLSL type. For types in buffers, see
 * resources/memory_types.c. */
#include "frontend-hlsl/emit/bodies/bodies.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"
#include "support/attributes.h"

static spvb_id scalar_type(spvb_module *module, hlsl_scalar scalar)
{
    const hlsl_scalar_facts *facts = spvb_hlsl_scalar_facts(scalar);

    switch (facts->family) {
    case HLSL_BOOLEAN:
        return spvb_type_bool(module);
    case HLSL_SIGNED_INTEGER:
        return spvb_type_int(module, facts->bits);
    case HLSL_UNSIGNED_INTEGER:
        return spvb_type_uint(module, facts->bits);
    default:
        return spvb_type_float(module, facts->bits);
    }
}

static spvb_id numeric_type(spvb_module *module, const hlsl_type *type)
{
    spvb_id scalar = scalar_type(module, type->scalar);

    if (spvb_hlsl_is_full_matrix(type)) {
        return spvb_type_matrix(module, spvb_type_vector(module, scalar, type->columns),
                                type->rows);
    }
    return type->leaf_count > 1 ? spvb_type_vector(module, scalar, type->leaf_count) : scalar;
}

static bool is_relaxed(const hlsl_type *type)
{
    type = spvb_hlsl_innermost(type);
    return spvb_hlsl_is_numeric(type) && spvb_hlsl_scalar_facts(type->scalar)->is_relaxed;
}

void spvb_hlsl_relax(hlsl_emitter *emitter, const hlsl_type *type, spvb_id id)
{
    if (is_relaxed(type) && !spvb_is_constant(emitter->module, id)) {
        spvb_decorate(emitter->module, id, SpvDecorationRelaxedPrecision, 0);
    }
}

const hlsl_type *spvb_hlsl_member_type(hlsl_emitter *emitter, const hlsl_variable *field)
{
    return field->is_bit_field && field->type->scalar == HLSL_BOOL
               ? spvb_hlsl_scalar_type(emitter->program->types, HLSL_UINT)
               : field->type;
}

spvb_member spvb_hlsl_emit_member(hlsl_emitter *emitter, const hlsl_variable *field)
{
    const hlsl_attribute *offset =
        spvb_hlsl_find_attribute(field->attributes, HLSL_ATTRIBUTE_OFFSET);
    bool is_matrix = spvb_hlsl_innermost(field->type)->kind == HLSL_TYPE_MATRIX;

    /* An HLSL row is a SPIR-V column, so column_major becomes RowMajor. */
    return (spvb_member){
        spvb_hlsl_name_text(field->name),
        spvb_hlsl_emit_type(emitter, spvb_hlsl_member_type(emitter, field)),
        (is_matrix && (field->qualifiers & HLSL_COLUMN_MAJOR) ? SPVB_MEMBER_ROW_MAJOR : 0) |
            (offset ? SPVB_MEMBER_AT_OFFSET : 0),
        spvb_hlsl_attribute_number(offset, 0, 0),
    };
}

/* Packs fields into members, and returns how many. A bit-field joins the storage unit before it if
 * their SPIR-V types are the same and there is room, even if its width is 0. With `by_spelling`,
 * the source must also name their types alike. */
static uint32_t pack_fields(hlsl_emitter *emitter, const hlsl_type *type, bool by_spelling,
                            spvb_member *members, hlsl_field_packing *packings)
{
    uint32_t count = 0;
    uint32_t used_bits = 0;
    spvb_id open_kind = SPVB_NO_ID;

    for (uint32_t i = 0; i < type->fields.count; i++) {
        const hlsl_variable *field = type->fields.items[i];
        spvb_member member = spvb_hlsl_emit_member(emitter, field);
        spvb_id kind = field->is_bit_field ? member.type : SPVB_NO_ID;
        bool joins =
            kind && kind == open_kind &&
            (!by_spelling || field->type_name == type->fields.items[i - 1]->type_name) &&
            used_bits + field->bit_width <= spvb_hlsl_scalar_facts(field->type->scalar)->bits;
        if (!joins) {
            members[count++] = member;
            used_bits = 0;
        }
        packings[i] = (hlsl_field_packing){count - 1, used_bits, !joins};
        used_bits += field->bit_width;
        open_kind = kind;
    }
    return count;
}

/* DXC sizes a struct as if only bit-fields whose types are spelt alike were packed together, so
 * `uint a : 4; bool b : 1;` share a word and take two. Hosts are written for those strides. */
static void pad_for_bit_fields(hlsl_emitter *emitter, const hlsl_type *type, spvb_id id,
                               uint32_t count)
{
    spvb_arena *arena = &emitter->unit->arena;
    spvb_member *members = SPVB_NEW(arena, spvb_member, type->fields.count);
    hlsl_field_packing *packings = SPVB_NEW(arena, hlsl_field_packing, type->fields.count);
    uint32_t padded_count = pack_fields(emitter, type, true, members, packings);

    if (padded_count > count && !type->has_objects) {
        spvb_pad_struct(emitter->module, id, members, padded_count);
    }
}

static spvb_id struct_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    hlsl_unit *unit = emitter->unit;
    spvb_member *members = SPVB_NEW(&unit->arena, spvb_member, type->fields.count + 1);
    hlsl_field_packing *packings =
        SPVB_NEW(&unit->arena, hlsl_field_packing, type->fields.count + 1);
    uint32_t count = pack_fields(emitter, type, false, members, packings);

    /* A struct can point to itself through a buffer pointer. Then emitting its fields has declared
     * it already. */
    if (spvb_map_get_pointer(&emitter->bodies->field_packings, type->number)) {
        return spvb_hlsl_emit_type(emitter, type);
    }
    spvb_map_set_pointer(&unit->arena, &emitter->bodies->field_packings, type->number, packings);
    hlsl_span outer_span = spvb_hlsl_set_debug_span(emitter, type->span);
    spvb_id id = spvb_type_struct(emitter->module, spvb_hlsl_name_text(type->name), members, count);
    spvb_hlsl_set_debug_span(emitter, outer_span);
    if (count < type->fields.count) {
        pad_for_bit_fields(emitter, type, id, count);
    }
    for (uint32_t i = 0; i < type->fields.count; i++) {
        spvb_hlsl_apply_member_attributes(emitter, type->fields.items[i]->attributes, id,
                                          packings[i].member);
        if (is_relaxed(type->fields.items[i]->type) && packings[i].starts_member) {
            spvb_op_member_decorate(emitter->module, id, packings[i].member,
                                    SpvDecorationRelaxedPrecision);
        }
    }
    return id;
}

spvb_id spvb_hlsl_as_number(hlsl_emitter *emitter, const hlsl_type *type, spvb_id value)
{
    return type->kind == HLSL_TYPE_ENUM
               ? spvb_convert(emitter->module, scalar_type(emitter->module, type->scalar), value)
               : value;
}

const hlsl_type *spvb_hlsl_unwrap_patch(hlsl_emitter *emitter, const hlsl_type *type)
{
    if (type->kind != HLSL_TYPE_OBJECT || (type->object->kind != HLSL_OBJECT_INPUT_PATCH &&
                                           type->object->kind != HLSL_OBJECT_OUTPUT_PATCH)) {
        return type;
    }
    return spvb_hlsl_array_type(emitter->program->types, type->element,
                                (uint32_t)type->arguments.items[1].value, emitter->bodies->span);
}

static spvb_id array_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    spvb_module *module = emitter->module;

    if (type->length) {
        return spvb_type_array(module, spvb_hlsl_emit_type(emitter, type->element), type->length);
    }
    return type->has_objects
               ? spvb_hlsl_resource_value_type(emitter, type)
               : spvb_type_runtime_array(module, spvb_hlsl_emit_type(emitter, type->element));
}

static spvb_id make_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    switch (type->kind) {
    case HLSL_TYPE_SCALAR:
    case HLSL_TYPE_VECTOR:
    case HLSL_TYPE_MATRIX:
        return numeric_type(emitter->module, type);
    case HLSL_TYPE_ENUM:
        return scalar_type(emitter->module, spvb_hlsl_enum_storage(type));
    case HLSL_TYPE_ARRAY:
        return array_type(emitter, type);
    case HLSL_TYPE_STRUCT:
        return struct_type(emitter, type);
    case HLSL_TYPE_OBJECT:
        if (type->has_vulkan_types) {
            return spvb_hlsl_vulkan_type(emitter, type);
        }
        /* A stream holds nothing. */
        return spvb_hlsl_is_resource(type)
                   ? spvb_hlsl_resource_value_type(emitter, type)
                   : spvb_type_struct(emitter->module, type->object->name, NULL, 0);
    default:
        return spvb_type_void(emitter->module);
    }
}

SPVB_OUT_OF_LINE static spvb_id declare_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    /* A struct that was declared but has no id: the builder has failed. Do not walk it again. */
    if (spvb_map_get_pointer(&emitter->bodies->field_packings, type->number)) {
        return SPVB_NO_ID;
    }
    spvb_id id = make_type(emitter, spvb_hlsl_unwrap_patch(emitter, type));
    spvb_map_set(&emitter->unit->arena, &emitter->bodies->types, type->number, id);
    spvb_hlsl_apply_attributes(emitter, type->attributes, id);
    return id;
}

spvb_id spvb_hlsl_emit_type(hlsl_emitter *emitter, const hlsl_type *type)
{
    spvb_id id = spvb_map_get(&emitter->bodies->types, type->number);

    return id ? id : declare_type(emitter, type);
}

hlsl_field_packing spvb_hlsl_field_packing(hlsl_emitter *emitter, const hlsl_type *type,
                                           uint32_t field)
{
    spvb_hlsl_emit_type(emitter, type);
    const hlsl_field_packing *packings =
        spvb_map_get_pointer(&emitter->bodies->field_packings, type->number);

    return packings[field];
}

uint32_t spvb_hlsl_member_of_field(hlsl_emitter *emitter, const hlsl_type *type, uint32_t field)
{
    return spvb_hlsl_field_packing(emitter, type, field).member;
}

bool spvb_hlsl_starts_member(hlsl_emitter *emitter, const hlsl_type *type, uint32_t part)
{
    return type->kind != HLSL_TYPE_STRUCT || !type->fields.items[part]->is_bit_field ||
           spvb_hlsl_field_packing(emitter, type, part).starts_member;
}
