/* The type that holds a value in a buffer, and a summary of what a type contains.
 *
 * That is nearly always the type of the value itself. Otherwise it is "reshaped", and copied part
 * by part. There are two causes:
 * - A struct holds resources. They are bound separately, so the type in the buffer lacks those
 *   fields.
 * - Direct3D's cbuffer layout gives each element of a column_major float1x3 a 16-byte register. As
 *   a value it is a float3, which cannot be laid out so. In the buffer this "spread matrix" is a
 *   matrix of one column. */
#include "frontend-hlsl/emit/resources/resources.h"

static bool is_spread_matrix(const hlsl_type *type, uint32_t qualifiers)
{
    bool is_row_major = qualifiers & HLSL_ROW_MAJOR;
    uint32_t registers = is_row_major ? type->rows : type->columns;

    return type->kind == HLSL_TYPE_MATRIX && registers > 1 && registers == type->leaf_count;
}

static hlsl_contents struct_contents(hlsl_emitter *emitter, const hlsl_type *type)
{
    spvb_arena *arena = &emitter->unit->arena;
    hlsl_contents *sum = spvb_map_get_pointer(&emitter->resources->contents, type->number);
    uint32_t count = 0;

    if (sum) {
        return *sum;
    }
    uint32_t *members = SPVB_NEW(arena, uint32_t, type->fields.count + 1);
    sum = HLSL_NEW(emitter->unit, hlsl_contents);
    for (uint32_t i = 0; i < type->fields.count; i++) {
        const hlsl_variable *field = type->fields.items[i];
        hlsl_contents part = spvb_hlsl_contents_of(emitter, field->type, field->qualifiers);
        sum->bindings += part.bindings;
        sum->has_offsets |=
            part.has_offsets || spvb_hlsl_find_attribute(field->attributes, HLSL_ATTRIBUTE_OFFSET);
        sum->has_spread_matrix |= part.has_spread_matrix;
        count += part.has_data && spvb_hlsl_starts_member(emitter, type, i);
        members[i] = count - 1;
    }
    sum->has_data = count || !sum->bindings;
    sum->members = members;
    spvb_map_set_pointer(arena, &emitter->resources->contents, type->number, sum);
    return *sum;
}

hlsl_contents spvb_hlsl_contents_of(hlsl_emitter *emitter, const hlsl_type *type,
                                    uint32_t qualifiers)
{
    const hlsl_type *one = spvb_hlsl_innermost(type);
    hlsl_contents contents = {.has_data = true};

    if (spvb_hlsl_is_resource(one)) {
        contents = (hlsl_contents){.bindings = 1};
    } else if (one->kind == HLSL_TYPE_STRUCT) {
        contents = struct_contents(emitter, one);
    } else {
        contents.has_spread_matrix = is_spread_matrix(one, qualifiers);
    }
    contents.bindings *= spvb_hlsl_bindings_for(spvb_hlsl_flat_length(type));
    return contents;
}

bool spvb_hlsl_is_reshaped(hlsl_contents contents, spvb_layout layout)
{
    return contents.bindings ||
           (contents.has_spread_matrix && layout == SPVB_LAYOUT_DIRECTX_CONSTANT);
}

spvb_member spvb_hlsl_memory_member(hlsl_emitter *emitter, const hlsl_variable *variable,
                                    spvb_layout layout)
{
    spvb_member member = spvb_hlsl_emit_member(emitter, variable);

    if (spvb_hlsl_is_reshaped(spvb_hlsl_contents_of(emitter, variable->type, variable->qualifiers),
                              layout)) {
        member.type = spvb_hlsl_memory_type(emitter, variable->type, variable->qualifiers, layout);
        member.flags |= SPVB_MEMBER_ROW_MAJOR;
    }
    return member;
}

static spvb_id reshaped_struct(hlsl_emitter *emitter, const hlsl_type *type, spvb_layout layout)
{
    spvb_arena *arena = &emitter->unit->arena;
    uint64_t key = spvb_key_pair(type->number, layout == SPVB_LAYOUT_DIRECTX_CONSTANT);
    spvb_id reshaped = spvb_map_get(&emitter->resources->memory_types, key);
    uint32_t count = 0;

    if (reshaped || spvb_error(emitter->module) != SPVB_OK) {
        return reshaped;
    }
    spvb_member *members = SPVB_NEW(arena, spvb_member, type->fields.count);
    for (uint32_t i = 0; i < type->fields.count; i++) {
        const hlsl_variable *field = type->fields.items[i];
        if (spvb_hlsl_contents_of(emitter, field->type, 0).has_data &&
            spvb_hlsl_starts_member(emitter, type, i)) {
            members[count++] = spvb_hlsl_memory_member(emitter, field, layout);
        }
    }
    reshaped = spvb_type_struct(emitter->module, type->name->text, members, count);
    spvb_map_set(arena, &emitter->resources->memory_types, key, reshaped);
    return reshaped;
}

spvb_id spvb_hlsl_memory_type(hlsl_emitter *emitter, const hlsl_type *type, uint32_t qualifiers,
                              spvb_layout layout)
{
    if (!spvb_hlsl_is_reshaped(spvb_hlsl_contents_of(emitter, type, qualifiers), layout)) {
        return spvb_hlsl_emit_type(emitter, type);
    }
    if (type->kind == HLSL_TYPE_ARRAY) {
        return spvb_type_array(emitter->module,
                               spvb_hlsl_memory_type(emitter, type->element, qualifiers, layout),
                               type->length);
    }
    /* A spread matrix has one column, and is stored row by row. */
    return type->kind == HLSL_TYPE_STRUCT
               ? reshaped_struct(emitter, type, layout)
               : spvb_type_matrix(emitter->module, spvb_hlsl_emit_type(emitter, type), 1);
}
