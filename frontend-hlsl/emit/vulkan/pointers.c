/* vk::BufferPointer, a pointer into PhysicalStorageBuffer. Its data is laid out as in a structured
 * buffer. */
#include "frontend-hlsl/emit/resources/resources.h"
#include "frontend-hlsl/emit/vulkan/vulkan.h"

typedef struct hlsl_pointer_type {
    spvb_id id; /* None yet while what it points at is being declared. */
} hlsl_pointer_type;

/* Whether the pointee is wrapped in a struct. Only a member can have a matrix stride, or be a bool
 * that is stored as an integer. */
static bool is_wrapped(const hlsl_type *pointer)
{
    const hlsl_type *one = spvb_hlsl_innermost(pointer->element);

    return one->kind == HLSL_TYPE_MATRIX || spvb_hlsl_family(one) == HLSL_BOOLEAN;
}

static spvb_id stored_pointee(hlsl_emitter *emitter, const hlsl_type *pointer)
{
    spvb_id plain = spvb_hlsl_emit_type(emitter, pointer->element);

    if (is_wrapped(pointer)) {
        bool is_column_major = pointer->arguments.items[0].of.qualifiers & HLSL_COLUMN_MAJOR;
        spvb_member matrix = {.type = plain, .flags = is_column_major ? SPVB_MEMBER_ROW_MAJOR : 0};
        plain = spvb_type_struct(emitter->module, NULL, &matrix, 1);
    }
    return spvb_type_in_layout(emitter->module, plain, spvb_hlsl_structured_layout(emitter));
}

static void declare(hlsl_emitter *emitter, const hlsl_type *pointer, hlsl_pointer_type *type)
{
    spvb_hlsl_descend(emitter->unit, pointer->element->span);
    const uint32_t operands[] = {SpvStorageClassPhysicalStorageBuffer,
                                 stored_pointee(emitter, pointer)};
    spvb_hlsl_ascend(emitter->unit);

    if (type->id) {
        spvb_emit(emitter->module, SpvOpTypePointer, SPVB_NO_ID, type->id, operands,
                  SPVB_COUNT_OF(operands));
    }
    spvb_id shared = spvb_type_pointer(emitter->module, operands[0], operands[1]);
    type->id = type->id ? type->id : shared;
}

spvb_id spvb_hlsl_pointer_type(hlsl_emitter *emitter, const hlsl_type *pointer)
{
    uint64_t key =
        spvb_key_pair(pointer->element->number, pointer->arguments.items[0].of.qualifiers);
    hlsl_pointer_type *type = spvb_map_get_pointer(&emitter->vulkan->pointers, key);

    if (!type) {
        type = HLSL_NEW(emitter->unit, hlsl_pointer_type);
        spvb_map_set_pointer(&emitter->unit->arena, &emitter->vulkan->pointers, key, type);
        declare(emitter, pointer, type);
    } else if (!type->id) {
        /* A recursive type: the pointee, which is being declared, holds such a pointer. */
        type->id = spvb_reserve_id(emitter->module);
        spvb_op_type_forward_pointer(emitter->module, type->id,
                                     SpvStorageClassPhysicalStorageBuffer);
    }
    return type->id;
}

spvb_id spvb_hlsl_convert_pointer(hlsl_emitter *emitter, const hlsl_type *from, const hlsl_type *to,
                                  spvb_id value)
{
    spvb_module *module = emitter->module;
    spvb_id type = spvb_hlsl_emit_type(emitter, to);

    if (!spvb_hlsl_is_pointer(from)) {
        return spvb_op_convert_u_to_ptr(module, type, value);
    }
    if (!spvb_hlsl_is_pointer(to)) {
        return spvb_op_convert_ptr_to_u(module, type, value);
    }
    return spvb_type_of(module, value) == type ? value : spvb_op_bitcast(module, type, value);
}

hlsl_reference *spvb_hlsl_pointee(hlsl_emitter *emitter, const hlsl_expression *contents,
                                  spvb_id address)
{
    const hlsl_type *pointer = contents->operands[0]->type;
    uint32_t alignment = spvb_hlsl_pointer_alignment(pointer);
    spvb_place place =
        spvb_dereference_aligned(emitter->module, address, alignment ? alignment : 1);

    spvb_hlsl_check_extents(emitter, contents->type, contents->span);
    if (place.handle) {
        spvb_id stored =
            spvb_hlsl_part_of_type(emitter->module, spvb_type_of(emitter->module, address), 1);
        spvb_hlsl_check_alignment(emitter, contents->type, stored,
                                  spvb_hlsl_structured_layout(emitter), contents->span);
    }
    return spvb_hlsl_reference_to(emitter, contents->type,
                                  is_wrapped(pointer) ? spvb_field(emitter->module, place, 0)
                                                      : place);
}
