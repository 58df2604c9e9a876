/* The public calls that take a type apart. */
#include "builder/core/annotations.h"
#include "builder/types/types.h"

static bool enter_query(spvb_module *module, const char *call, spvb_id type)
{
    return spvb_enter(module, call) && spvb_check_type(module, "type", type);
}

SpvOp spvb_kind_of(spvb_module *module, spvb_id type)
{
    return enter_query(module, __func__, type) ? spvb_opcode_of(module, type) : SpvOpNop;
}

spvb_id spvb_scalar_of(spvb_module *module, spvb_id type)
{
    return enter_query(module, __func__, type) ? spvb_shape_of_elements(module, type).scalar
                                               : SPVB_NO_ID;
}

uint32_t spvb_width_of(spvb_module *module, spvb_id type)
{
    return enter_query(module, __func__, type) ? spvb_shape_of_elements(module, type).bits : 0;
}

bool spvb_is_signed(spvb_module *module, spvb_id type)
{
    return enter_query(module, __func__, type) &&
           spvb_shape_of_elements(module, type).kind == SPVB_SIGNED;
}

uint32_t spvb_length_of(spvb_module *module, spvb_id type)
{
    return enter_query(module, __func__, type) ? spvb_part_count(module, type) : 0;
}

spvb_id spvb_element_of(spvb_module *module, spvb_id type)
{
    if (!enter_query(module, __func__, type)) {
        return SPVB_NO_ID;
    }
    switch (spvb_opcode_of(module, type)) {
    case SpvOpTypeStruct:
        return SPVB_NO_ID;
    case SpvOpTypePointer:
        return spvb_pointee(module, type);
    case SpvOpTypeImage:
    case SpvOpTypeSampledImage:
        return spvb_lookup(module, type)->operands[0];
    default:
        return spvb_part_type(module, type, 0);
    }
}

spvb_member spvb_member_of(spvb_module *module, spvb_id type, uint32_t index)
{
    if (enter_query(module, __func__, type) && spvb_opcode_of(module, type) != SpvOpTypeStruct) {
        spvb_fail_type(module, "type", type, "a struct or a block");
    }
    if (spvb_failed(module) || !spvb_check_part(module, "type", type, index)) {
        return (spvb_member){0};
    }
    spvb_member member = spvb_given_member(module, type, index);
    member.name = spvb_find_name(module, type, index);
    return member;
}
